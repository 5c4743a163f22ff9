#include "widgets/document/background_edit.hpp"

#include "core/io/open_character.hpp"
#include "core/project/validate.hpp"
#include "widgets/document/tasks.hpp"

namespace rigwright {

// NOLINTNEXTLINE(misc-no-recursion): the second call comes from the event loop.
void editInBackground(Document& document, Tasks& tasks, const QString& label, const Document::Edit& change,
                      const std::function<void()>& then)
{
    const auto before = document.snapshot();
    tasks.run(
        label, &document,
        [before, change](const Progress& progress) -> Result<Character> {
            Character edited = *before;
            const Status done = change(edited).and_then([&] { return checkIntegrity(edited); }).and_then([&] {
                return finishEvaluating(edited, progress, Effort::Step);
            });
            return progress.cancelled() ? cancellation() : done.map([&] { return std::move(edited); });
        },
        [&document, &tasks, label, change, then, before](const Result<Character>& edited) {
            if (document.character() != *before || document.character().sources != before->sources) {
                editInBackground(document, tasks, label, change, then);
                return;
            }
            const auto adopt = [&](Character& character) {
                return edited.map([&](const Character& result) { character = result; });
            };
            if (document.edit(label, adopt) && then)
                then();
        });
}

} // namespace rigwright
