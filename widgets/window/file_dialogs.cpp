#include "widgets/window/file_dialogs.hpp"

#include "core/base/paths.hpp"
#include "core/formats/mesh/read_mesh_file.hpp"
#include "core/io/open_character.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/text.hpp"

#include <QFileDialog>
#include <QSettings>

namespace rigwright {
namespace {

QString openFilter()
{
    QStringList patterns;
    for (const std::string_view extension : openableExtensions())
        patterns << '*' + toQt(extension);
    return QObject::tr("Rigs and projects (%1);;All files (*)").arg(patterns.join(' '));
}

} // namespace

std::vector<std::filesystem::path> chooseFilesToOpen(QWidget* parent)
{
    QSettings settings;
    std::vector<std::filesystem::path> files;
    for (const QString& name : QFileDialog::getOpenFileNames(parent, QObject::tr("Open"),
                                                             settings.value("openFolder").toString(), openFilter()))
        files.push_back(toPath(name));
    if (!files.empty())
        settings.setValue("openFolder", fromPath(files[0].parent_path()));
    return files;
}

std::optional<std::filesystem::path> chooseSource(QWidget* parent, const QString& title,
                                                  const std::filesystem::path& suggestion)
{
    const QString name = QFileDialog::getOpenFileName(parent, title, fromPath(suggestion), openFilter());
    return name.isEmpty() ? std::nullopt : std::optional(toPath(name));
}

std::optional<std::filesystem::path> chooseMesh(QWidget* parent, const QString& title,
                                                const std::filesystem::path& suggestion)
{
    QStringList patterns;
    for (const std::string_view extension : meshExtensions)
        patterns << '*' + toQt(extension);
    const QString name = QFileDialog::getOpenFileName(
        parent, title, fromPath(suggestion), QObject::tr("Meshes (%1);;All files (*)").arg(patterns.join(' ')));
    return name.isEmpty() ? std::nullopt : std::optional(toPath(name));
}

std::optional<std::filesystem::path> chooseFolder(QWidget* parent, const QString& title,
                                                  const std::filesystem::path& suggestion)
{
    const QString name = QFileDialog::getExistingDirectory(parent, title, fromPath(suggestion));
    return name.isEmpty() ? std::nullopt : std::optional(toPath(name));
}

std::optional<std::filesystem::path> chooseFileToWrite(QWidget* parent, const QString& title, const QString& formatName,
                                                       const std::filesystem::path& suggestion)
{
    const std::string extension = extensionOf(suggestion);
    const QString filter = formatName + " (*" + toQt(extension) + ')';
    const QString name = QFileDialog::getSaveFileName(parent, title, fromPath(suggestion), filter);
    if (name.isEmpty())
        return std::nullopt;
    std::filesystem::path file = toPath(name);
    if (extensionOf(file) == extension)
        return file;
    // The dialog asked about the name as it was typed, which is not the file that will be written.
    file += extension;
    if (QFile::exists(fromPath(file)) &&
        ask(parent, {.text = QObject::tr("%1 already exists. Replace it?").arg(fromPath(file.filename())),
                     .buttons = QMessageBox::Yes | QMessageBox::Cancel}) != QMessageBox::Yes)
        return std::nullopt;
    return file;
}

} // namespace rigwright
