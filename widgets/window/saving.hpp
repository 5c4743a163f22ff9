#pragma once

#include <QString>

#include <span>

class QWidget;

namespace rigwright {

class CharacterPage;
class Document;
class Tasks;

/// Each returns whether the project was written. A failure has been explained to the user.
bool saveProject(CharacterPage& page);
bool saveProjectAs(CharacterPage& page);
/// Asks about unsaved work, and saves it if told to. False if the user would rather not close after all.
[[nodiscard]] bool confirmClose(CharacterPage& page);

struct ExportFormat {
    QString extension; ///< With its dot.
    QString name;
    bool needsMapping = false;
    bool holdsOneClip = false; ///< The user is asked which, if there are several.
    /// Shows the format's own dialog, and returns whether to go on.
    bool (*askOptions)(Document&, QWidget* parent) = nullptr;
};
/// The main one first.
[[nodiscard]] std::span<const ExportFormat> exportFormats();

/// Asks where, writes in the background, and lists what the format could not hold among the problems.
void exportCharacter(CharacterPage& page, const ExportFormat& format, Tasks& tasks);

/// Likewise.
void packCharacter(CharacterPage& page, Tasks& tasks);
void exportCrowd(CharacterPage& page, Tasks& tasks);

} // namespace rigwright
