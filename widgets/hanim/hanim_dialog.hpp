#pragma once

class QWidget;

namespace rigwright {

class Document;

/// Asks for the options and joint names of an H-Anim export, and keeps them in the document as one undo step.
/// True if the user wants to go on and export.
[[nodiscard]] bool chooseHanimSettings(Document& document, QWidget* parent);

} // namespace rigwright
