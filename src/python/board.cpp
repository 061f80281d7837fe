#include "board.hpp"

#include <fmt/format.h>
#include <nanobind/stl/map.h>

#include <algorithm>
#include <deque>
#include <map>

#include "crownhead/base/error.hpp"
#include "crownhead/base/version.hpp"
#include "crownhead/notation/diagram.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/input.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn.hpp"
#include "crownhead/notation/svg_diagram.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "crownhead/rules/perft.hpp"

namespace crownhead::python {
namespace {

/// As in python-chess, White is True.
bool is_white(Side side) { return side == Side::white; }

struct BoundPiece {
    Piece piece;
};

struct BoundOutcome {
    GameResult result;
    Variant variant;

    std::string score() const {
        return format_result(variant, result.winner ? win_for(*result.winner) : PdnResult::draw);
    }
};

std::vector<int> squares_of(const SquareList& list) { return {list.begin(), list.end()}; }

void bind_move(nb::module_& module) {
    const auto text = [](const BoundMove& m) { return format_move(*m.variant, m.move); };
    nb::class_<BoundMove>(module, "Move",
                          "A whole move. Squares are their standard numbers, from 1.")
        .def_prop_ro("from_square", [](const BoundMove& m) { return m.move.from(); })
        .def_prop_ro("to_square", [](const BoundMove& m) { return m.move.to(); })
        .def_prop_ro("path", [](const BoundMove& m) { return squares_of(m.move.path); })
        .def_prop_ro("captured", [](const BoundMove& m) { return squares_of(m.move.captured); })
        .def("is_capture", [](const BoundMove& m) { return m.move.is_capture(); })
        .def("pdn", text, "Such as 11-15, or a capture by its whole path.")
        .def("__str__", text)
        .def("__repr__", [=](const BoundMove& m) { return fmt::format("<Move {}>", text(m)); })
        .def(
            "__eq__",
            [](const BoundMove& m, nb::handle other) {
                return nb::isinstance<BoundMove>(other) &&
                       m.move.same_effect(nb::cast<const BoundMove&>(other).move);
            },
            nb::arg().none())
        .def("__hash__",
             [](const BoundMove& m) { return m.move.from() * (max_squares + 1) + m.move.to(); });
}

void bind_values(nb::module_& module) {
    const auto symbol = [](BoundPiece p) {
        return std::string(1, " wbWB"[static_cast<int>(p.piece)]);
    };
    nb::class_<BoundPiece>(module, "Piece")
        .def_prop_ro("color", [](BoundPiece p) { return is_white(owner_of(p.piece)); })
        .def_prop_ro("king", [](BoundPiece p) { return is_king(p.piece); })
        .def("symbol", symbol, "w or b for a man, and W or B for a king.")
        .def("__repr__", [=](BoundPiece p) { return fmt::format("<Piece {}>", symbol(p)); })
        .def(
            "__eq__",
            [](BoundPiece p, nb::handle other) {
                return nb::isinstance<BoundPiece>(other) &&
                       p.piece == nb::cast<BoundPiece>(other).piece;
            },
            nb::arg().none())
        .def("__hash__", [](BoundPiece p) { return static_cast<int>(p.piece); });
    nb::class_<BoundOutcome>(module, "Outcome", "How a game ended.")
        .def_prop_ro("winner",
                     [](const BoundOutcome& o) {
                         return o.result.winner ? std::optional(is_white(*o.result.winner))
                                                : std::nullopt;
                     })
        .def_prop_ro("reason", [](const BoundOutcome& o) { return describe(o.result, o.variant); })
        .def("result", &BoundOutcome::score,
             "As PDN writes it, with the first mover's points first.");
}

Game game_from(const std::optional<std::string>& fen, const std::optional<std::string>& name,
               int size, int rows, const std::string& rules) {
    InputSettings settings;
    if (name || size != 0 || rows != 0 || !rules.empty()) {
        settings.variant = make_variant(name.value_or("english"), size, rows, rules);
    }
    return settings.game_from(fen);
}

std::optional<BoundOutcome> outcome_of_board(const BoundBoard& board) {
    const auto result = board.game.result();
    return result ? std::optional(BoundOutcome{*result, board.game.variant()}) : std::nullopt;
}

std::map<int, BoundPiece> piece_map(const BoundBoard& board) {
    std::map<int, BoundPiece> pieces;
    const Position position = board.game.position();
    for (Square square = 1; square <= max_squares; ++square) {
        if (position[square] != Piece::none) {
            pieces[square] = {position[square]};
        }
    }
    return pieces;
}

Square checked_square(const BoundBoard& board, Square square) {
    if (square < 1 || square > board.game.variant().board.square_count()) {
        throw Error(fmt::format("square {} is off the board", square));
    }
    return square;
}

/// Sorting and merging cost more than finding the moves, and only captures can need merging.
const std::vector<Move>& distinct_moves(const Game& game) {
    return game.can_capture() && game.legal_paths().size() > 1 ? game.legal_moves()
                                                               : game.legal_paths();
}

void bind_position(nb::class_<BoundBoard>& board) {
    using B = const BoundBoard&;
    const auto fen = [](B b) { return format_fen(b.game.variant(), b.game.position()); };
    board.def_prop_ro("variant", [](B b) { return b.game.variant().name; })
        .def_prop_ro("size", [](B b) { return b.game.variant().board.size(); })
        .def_prop_ro("rows", [](B b) { return b.game.variant().start_rows; })
        .def_prop_ro("rules", [](B b) { return house_rules_text(b.game.variant()); })
        .def_prop_ro("turn", [](B b) { return is_white(b.game.turn()); })
        .def("fen", fen)
        .def("piece_map", piece_map)
        .def(
            "piece_at",
            [](B b, Square square) {
                const Piece piece = b.game.position()[checked_square(b, square)];
                return piece == Piece::none ? std::nullopt : std::optional(BoundPiece{piece});
            },
            "square"_a)
        .def(
            "parse_square",
            [](B b, std::string_view name) { return parse_square(b.game.variant(), name); },
            "name"_a)
        .def(
            "square_name",
            [](B b, Square square) {
                return b.game.variant().square_name(checked_square(b, square));
            },
            "square"_a)
        .def("outcome", outcome_of_board)
        .def("is_game_over", [](B b) { return b.game.result().has_value(); })
        .def("result", [](B b) { return outcome_of_board(b) ? outcome_of_board(b)->score() : "*"; })
        .def("__str__", [](B b) { return format_diagram(b.game.variant(), b.game.position()); })
        .def("_repr_svg_",
             [](B b) { return format_svg_diagram(b.game.variant(), b.game.position()); })
        .def("__repr__",
             [=](B b) {
                 const std::string rules = house_rules_text(b.game.variant());
                 return fmt::format("Board('{}', variant='{}'{})", fen(b), b.game.variant().name,
                                    rules.empty() ? "" : ", rules='" + rules + "'");
             })
        .def(
            "__eq__",
            [](B b, nb::handle other) {
                const BoundBoard* same = nullptr;
                return nb::try_cast(other, same) && same != nullptr &&
                       b.game.variant() == same->game.variant() &&
                       b.game.position() == same->game.position();
            },
            nb::arg().none())
        .def("__hash__", [](B /*board*/) -> int {
            throw nb::type_error("a Board changes, so it has no hash");
        });
}

void bind_play(nb::class_<BoundBoard>& board) {
    using B = BoundBoard&;
    const auto last = [](B b) {
        if (b.game.plies() == 0) {
            throw nb::index_error("no move has been played");
        }
        return nb::typed<nb::object, BoundMove>(b.moves->make(b.game.moves().back()));
    };
    const auto parse = [](B b, std::string_view text) {
        return BoundMove{parse_move(b.game, text), &b.moves->variant()};
    };
    const auto copy = [](B b) { return b; };
    board.def_prop_ro("legal_moves", [](B b) { return b.moves->list(distinct_moves(b.game)); })
        .def_prop_ro("move_stack", [](B b) { return b.moves->list(b.game.moves()); })
        .def("ply", [](B b) { return b.game.plies(); })
        .def("must_capture", [](B b) { return b.game.must_capture(); })
        .def(
            "is_legal",
            [](B b, const BoundMove& m) {
                return std::ranges::count(b.game.legal_paths(), m.move) > 0;
            },
            "move"_a)
        .def(
            "push", [](B b, const BoundMove& m) { b.game.play(m.move); }, "move"_a)
        .def("parse_pdn", parse, "text"_a, "The one legal move that the text means.")
        .def(
            "push_pdn",
            [=](B b, std::string_view text) {
                const BoundMove move = parse(b, text);
                b.game.play(move.move);
                return move;
            },
            "text"_a)
        .def("peek", last)
        .def("pop",
             [=](B b) {
                 auto move = last(b);
                 b.game.undo();
                 return move;
             })
        .def("root", [](B b) { return BoundBoard{Game(b.game.variant(), b.game.start())}; })
        .def(
            "with_fen",
            [](B b, std::string_view fen) {
                return BoundBoard{Game(b.game.variant(), parse_fen(b.game.variant(), fen))};
            },
            "fen"_a, "A new board of the same game.")
        .def("copy", copy)
        .def("__copy__", copy)
        .def("__deepcopy__", [](B b, nb::handle /*memo*/) { return b; })
        .def(
            "perft",
            [](B b, int depth) {
                if (depth < 0 || depth > max_perft_depth) {
                    throw Error(fmt::format("the depth must be from 0 to {}", max_perft_depth));
                }
                const Game game = b.game;
                const nb::gil_scoped_release unlocked;
                return perft(game, depth).leaves;
            },
            "depth"_a);
}

}  // namespace

MoveMaker& MoveMaker::of(const Variant& variant) {
    static std::deque<MoveMaker> makers;
    const auto found = std::ranges::find(makers, variant, &MoveMaker::variant_);
    return found != makers.end() ? *found : makers.emplace_back(variant);
}

nb::object MoveMaker::make(const Move& move) {
    if (move.is_capture()) {
        return nb::cast(BoundMove{move, &variant_});
    }
    nb::handle& kept = plain_[move.from() * (max_squares + 1) + move.to()];
    if (!kept.is_valid()) {
        kept = nb::cast(BoundMove{move, &variant_}).release();
    }
    return nb::borrow(kept);
}

MoveList MoveMaker::list(std::span<const Move> moves) {
    auto list = nb::steal<MoveList>(PyList_New(std::ssize(moves)));
    if (!list.is_valid()) {
        throw nb::python_error();
    }
    for (std::size_t i = 0; i < moves.size(); ++i) {
        PyList_SET_ITEM(list.ptr(), i, make(moves[i]).release().ptr());
    }
    return list;
}

void bind_board(nb::module_& module) {
    bind_move(module);
    bind_values(module);
    nb::class_<BoundBoard> board(module, "Board", "A position and the moves that led to it.");
    board.def(
        "__init__",
        [](BoundBoard* self, const std::optional<std::string>& fen,
           const std::optional<std::string>& variant, int size, int rows,
           const std::string& rules) {
            new (self) BoundBoard{game_from(fen, variant, size, rows, rules)};
        },
        "fen"_a = nb::none(), nb::kw_only(), "variant"_a = nb::none(), "size"_a = 0, "rows"_a = 0,
        "rules"_a = "");
    bind_position(board);
    bind_play(board);
}

}  // namespace crownhead::python

NB_MODULE(_core, module) {
    using namespace crownhead;
    // The plain moves are kept on purpose.
    nanobind::set_leak_warnings(false);
    const nanobind::exception<Error> error(module, "Error", PyExc_ValueError);
    module.attr("version") = std::string(program_version());
    module.def("variant_names", [] { return variant_names(); });
    python::bind_board(module);
    python::bind_pdn(module);
    python::bind_engine(module);
}
