#pragma once

#include "widgets/document/document.hpp"

namespace rigwright {

class Tasks;

/// As `Document::edit`, for a change that may take long: it runs on another thread, so it must own all that it uses.
/// If the character has been edited meanwhile, it runs again on the new one. `then` follows a change that succeeded.
void editInBackground(Document& document, Tasks& tasks, const QString& label, const Document::Edit& change,
                      const std::function<void()>& then = {});

} // namespace rigwright
