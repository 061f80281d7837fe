#include "crownhead/notation/svg_diagram.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "crownhead/base/markup.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"

namespace crownhead {
namespace {

constexpr int cell = 60;
constexpr int caption_height = 28;

struct Point {
    double x;
    double y;
};

Point centre_of(const Board& board, Square square) {
    const auto [file, rank] = board.coordinates(square);
    return {(file + 0.5) * cell, (board.size() - rank - 0.5) * cell};
}

std::string squares_svg(const Variant& variant, bool in_print) {
    std::string outline;
    std::string names;
    for (Square square = 1; square <= variant.board.square_count(); ++square) {
        const auto [x, y] = centre_of(variant.board, square);
        const double left = x - cell / 2.0;
        const double top = y - cell / 2.0;
        if (variant.board.is_dark(square)) {
            outline += fmt::format("M{0} {1}h{2}v{2}h-{2}z", left, top, cell);
        }
        names += fmt::format(R"(<text x="{}" y="{}">{}</text>)", left + 2, top + 11,
                             variant.square_name(square));
    }
    return fmt::format(R"(<rect width="{0}" height="{0}" fill="{3}"/><path fill="{4}" d="{1}"/>)"
                       R"(<g font-size="11" fill="#2b1a0c">{2}</g>)",
                       variant.board.size() * cell, outline, names, in_print ? "#fff" : "#f0d9b5",
                       in_print ? "#ccc" : "#b58863");
}

std::string piece_svg(Piece piece, Point at) {
    const bool white = belongs_to(piece, Side::white);
    std::string svg = fmt::format(R"(<circle cx="{}" cy="{}" r="21" fill="{}" stroke="#111"/>)",
                                  at.x, at.y, white ? "#fdfaf2" : "#2a2a2e");
    if (is_king(piece)) {
        svg += fmt::format(R"(<path class="king" fill="{}" d="M{} {}{}"/>)",
                           white ? "#a06a00" : "#ffd34d", at.x - 11, at.y + 8,
                           "l-3-15 8 6 6-11 6 11 8-6-3 15z");
    }
    return svg;
}

std::string arrow_svg(const Variant& variant, const Arrow& arrow) {
    constexpr std::array colours = {"#15781b", "#1c55b8", "#c02020"};
    constexpr double head = 20;
    const SquareList& path = arrow.move.path;
    const Point tip = centre_of(variant.board, path.back());
    const Point last = centre_of(variant.board, path[path.size() - 2]);
    const double length = std::hypot(tip.x - last.x, tip.y - last.y);
    const Point along{(tip.x - last.x) / length * head, (tip.y - last.y) / length * head};
    const Point neck{tip.x - along.x, tip.y - along.y};

    std::string shaft;
    for (int i = 0; i + 1 < path.size(); ++i) {
        const auto [x, y] = centre_of(variant.board, path[i]);
        shaft += fmt::format("{},{} ", x, y);
    }
    const auto corner = [&](double side) {
        return fmt::format("{:.1f},{:.1f}", neck.x + side * along.y, neck.y - side * along.x);
    };
    return fmt::format(
        R"(<g class="arrow" fill="{0}" opacity=".85"><title>{1}</title><polyline points="{2}{3}" )"
        R"(fill="none" stroke="{0}" stroke-width="9" stroke-linejoin="round"/>)"
        R"(<polygon points="{4} {5} {6},{7}"/></g>)",
        colours.at(static_cast<int>(arrow.kind)), format_move(variant, arrow.move), shaft,
        corner(0), corner(0.65), corner(-0.65), tip.x, tip.y);
}

/// Halfway along the last hop, since two moves may share their first square or their last.
std::string label_svg(const Board& board, const Arrow& arrow) {
    const SquareList& path = arrow.move.path;
    const Point tip = centre_of(board, path.back());
    const Point last = centre_of(board, path[path.size() - 2]);
    const Point at{0.4 * tip.x + 0.6 * last.x, 0.4 * tip.y + 0.6 * last.y};
    const double width = 6.5 * static_cast<double>(arrow.label.size()) + 6;
    return fmt::format(
        R"(<rect x="{:.1f}" y="{:.1f}" width="{}" height="15" rx="4" fill="#fff"/>)"
        R"(<text x="{:.1f}" y="{:.1f}" font-size="11" text-anchor="middle" fill="#111">{}</text>)",
        at.x - width / 2, at.y - 7.5, width, at.x, at.y + 4, escape_markup(arrow.label));
}

}  // namespace

std::string format_svg_diagram(const Variant& variant, const Position& position,
                               std::span<const Arrow> arrows, DiagramStyle style) {
    const bool in_print = style == DiagramStyle::print;
    const int side = variant.board.size() * cell;
    const int height = side + (in_print ? 0 : caption_height);
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
        R"(role="img" font-family="sans-serif"><title>{2}</title>)",
        side, height, format_fen(variant, position));
    if (!in_print) {
        svg += fmt::format(R"(<rect width="{}" height="{}" fill="#3a2c20"/>)"
                           R"(<text x="8" y="{}" font-size="16" fill="#fff">{} to move</text>)",
                           side, height, side + 20, side_name(position.turn));
    }
    svg += squares_svg(variant, in_print);
    for (Square square = 1; square <= variant.board.square_count(); ++square) {
        if (position[square] != Piece::none) {
            svg += piece_svg(position[square], centre_of(variant.board, square));
        }
    }
    std::string labels;
    for (std::size_t i = arrows.size(); i-- > 0;) {
        svg += arrow_svg(variant, arrows[i]);
        labels += arrows[i].label.empty() ? "" : label_svg(variant.board, arrows[i]);
    }
    return svg + labels + "</svg>\n";
}

}  // namespace crownhead
