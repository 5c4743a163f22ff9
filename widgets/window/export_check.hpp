#pragma once

#include <QString>

#include <functional>

namespace rigwright {

class CharacterPage;
class Document;
class Tasks;
struct Finding;

/// The problem, and then what its fix would do.
[[nodiscard]] QString sentenceWithFix(const Finding& finding);

void fixAllInBackground(Document& document, Tasks& tasks, const std::function<void()>& then = {});

/// Lists what crowd systems would trip on and offers to fix it, before `thenExport`. It does not ask when there is
/// nothing to list, or about what the user has already let pass in this tab.
void checkBeforeExport(CharacterPage& page, Tasks& tasks, const std::function<void()>& thenExport);

} // namespace rigwright
