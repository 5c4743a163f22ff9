#include "widgets/window/recent_files.hpp"

#include "widgets/common/text.hpp"

#include <QCoreApplication>
#include <QDir>
#include <QSettings>

namespace rigwright {
namespace {

constexpr auto key = "recentFiles";
constexpr int mostFiles = 10;

} // namespace

QStringList recentFiles()
{
    return QSettings().value(key).toStringList();
}

void rememberFile(const std::filesystem::path& file)
{
    QStringList files = recentFiles();
    files.removeAll(fromPath(file));
    files.prepend(fromPath(file));
    QSettings().setValue(key, files.mid(0, mostFiles));
}

void forgetRecentFiles()
{
    QSettings().remove(key);
}

QStringList sampleFiles()
{
    const QDir folder(QCoreApplication::applicationDirPath() + "/../share/rigwright/samples");
    QStringList files;
    for (const QFileInfo& file : folder.entryInfoList({"*.glb"}, QDir::Files, QDir::Name | QDir::Reversed)) {
        const QFileInfo project(folder, file.baseName() + ".rigw");
        files << (project.exists() ? project : file).canonicalFilePath();
    }
    return files;
}

} // namespace rigwright
