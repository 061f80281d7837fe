#include "output_file.hpp"

#include <fmt/format.h>

#include "crownhead/base/error.hpp"
#include "output.hpp"

namespace crownhead::cli {

OutputFile::~OutputFile() {
    if (const std::string outcome = file_ ? file_->abandon() : ""; !outcome.empty()) {
        print_warning(outcome);
    }
}

Option OutputFile::add_to(Command& command, const std::string& names, const std::string& help) {
    Option option = command.option(names, path_, help).value_name("FILE");
    command.flag("--force", force_, "Replace that file if it exists");
    return option;
}

void OutputFile::open(const std::vector<std::string>& inputs, Holds holds) {
    try {
        check_standard_output(inputs);
        if (is_given() && !is_standard_output()) {
            file_.emplace(
                path_, OutputPolicy{.if_present = force_ ? IfPresent::replace : IfPresent::refuse,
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
    throw Error(fmt::format("{} was left as it was, since {}", path_, why));
}

}  // namespace crownhead::cli
