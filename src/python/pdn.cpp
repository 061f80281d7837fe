#include <fmt/format.h>

#include "board.hpp"
#include "crownhead/base/json.hpp"
#include "crownhead/notation/pdn_json.hpp"
#include "crownhead/notation/pdn_reader.hpp"

namespace crownhead::python {
namespace {

std::optional<Variant> variant_named(const std::optional<std::string>& name) {
    return name ? std::optional(make_variant(*name)) : std::nullopt;
}

std::string note_text(const PdnNote& note) {
    return fmt::format("line {}: {}", note.line, note.message);
}

void warn_of_damage(const std::string& encoding) {
    const std::string text = fmt::format("some bytes are not {}, and were replaced", encoding);
    if (PyErr_WarnEx(PyExc_UserWarning, text.c_str(), 1) != 0) {
        throw nb::python_error();
    }
}

void bind_record(nb::module_& module) {
    using R = const PdnRecord&;
    nb::class_<PdnRecord>(module, "Record", "A game as it was read. crownhead.pdn wraps it.")
        .def("__init__",
             [](PdnRecord* self, const BoundBoard& board) {
                 (new (self) PdnRecord())->game = PdnGame(board.game);
             })
        .def("tags",
             [](R record) {
                 nb::typed<nb::dict, std::string, std::string> tags;
                 for (const auto& [name, value] : record.game.tags) {
                     // A repeated tag is renamed as the writer would do it.
                     std::string key = name;
                     for (int copy = 2; tags.contains(key.c_str()); ++copy) {
                         key = fmt::format("{}_{}", name, copy);
                     }
                     tags[key.c_str()] = value;
                 }
                 tags["Result"] = record.game.result;
                 return tags;
             })
        .def("error",
             [](R record) {
                 return record.error ? std::optional(note_text(*record.error)) : std::nullopt;
             })
        .def("warnings",
             [](R record) {
                 std::vector<std::string> texts;
                 for (const PdnNote& note : record.warnings) {
                     texts.push_back(note_text(note));
                 }
                 if (!record.other_variants.empty()) {
                     texts.push_back(fmt::format("read as {}, but it also fits {}",
                                                 record.game.variant.name,
                                                 record.other_variants[0]));
                 }
                 return texts;
             })
        .def("start",
             [](R record) { return BoundBoard{Game(record.game.variant, record.game.start)}; })
        .def("main_line",
             [](R record) {
                 MoveMaker& maker = MoveMaker::of(record.game.variant);
                 MoveList moves;
                 for (const PdnStep& step : record.game.main_line.steps) {
                     if (step.setup) {
                         break;
                     }
                     moves.append(maker.make(step.move));
                 }
                 return moves;
             })
        .def("tree", [](R record) { return json_text(pdn_to_json(record.game)); });
}

}  // namespace

void bind_pdn(nb::module_& module) {
    bind_record(module);
    nb::class_<PdnReader>(module, "Reader")
        .def_static(
            "of_text",
            [](std::string text, const std::optional<std::string>& variant) {
                return new PdnReader(TextSource::from_text(std::move(text)),
                                     variant_named(variant));
            },
            "text"_a, "variant"_a.none())
        .def_static(
            "of_file",
            [](const std::string& path, const std::optional<std::string>& variant,
               const std::string& encoding) {
                return new PdnReader(TextSource::from_file(
                                         path, {.encoding = encoding, .on_damage = warn_of_damage}),
                                     variant_named(variant));
            },
            "path"_a, "variant"_a.none(), "encoding"_a)
        .def("next", &PdnReader::next);
    module.def("write_pdn",
               [](std::string_view tree) { return format_pdn(pdn_from_json(parse_json(tree))); });
}

}  // namespace crownhead::python
