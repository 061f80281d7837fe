#include "crownhead/base/program/output_file.hpp"

#include <fmt/format.h>

#include <cassert>

#include "crownhead/base/error.hpp"
#include "crownhead/base/program/console.hpp"

namespace crownhead {

OutputFile::~OutputFile() {
    if (const std::string outcome = file_ ? file_->abandon() : ""; !outcome.empty()) {
        print_warning(outcome);
    }
}

void OutputFile::open(const std::vector<std::string>& inputs, Holds holds) {
    try {
        check_standard_output(inputs);
        if (is_given() && !is_standard_output()) {
            file_.emplace(path,
                          OutputPolicy{.if_present = force ? IfPresent::replace : IfPresent::refuse,
                                       .advice = "--force replaces it",
                                       .inputs = inputs,
                                       .holds_inputs = holds == Holds::all});
        }
    } catch (const OutputIsInput& error) {
        throw UsageError(error.what());
    }
}

void OutputFile::write(std::string_view piece) { file_ ? file_->write(piece) : print(piece); }

void OutputFile::set_closing(std::string closing) {
    if (file_) {
        file_->set_closing(std::move(closing));
    } else {
        closing_ = std::move(closing);
    }
}

void OutputFile::commit() { file_ ? file_->commit() : print(closing_); }

void OutputFile::give_up(std::string_view why) {
    if (file_) {
        file_->discard();
    }
    assert(is_given());
    throw Error(fmt::format("{} was left as it was, since {}", path, why));
}

}  // namespace crownhead
