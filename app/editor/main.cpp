#include "render/scene_renderer.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/window/main_window.hpp"

#include <QApplication>
#include <QCommandLineParser>
#include <QDir>
#include <QFontDatabase>

int main(int argc, char** argv)
{
    using namespace rigwright;

    QApplication::setOrganizationName("Rigwright");
    QApplication::setApplicationName("Rigwright");
    QApplication::setApplicationVersion(RIGWRIGHT_VERSION);
#ifdef Q_OS_MACOS
    // There every context in a window must have the core profile if one does.
    QSurfaceFormat::setDefaultFormat(sceneSurfaceFormat());
#endif
    const QApplication application(argc, argv);

    QCommandLineParser arguments;
    arguments.setApplicationDescription(QObject::tr("Maps a rig's skeleton and exports it for crowds."));
    arguments.addHelpOption();
    arguments.addVersionOption();
    arguments.addPositionalArgument("FILE", QObject::tr("Rigs, projects or .gcha files to open."), "[FILE...]");
    arguments.process(application);

    // The archive brings its own, for a system that has none.
    for (const QFileInfo& font :
         QDir(QApplication::applicationDirPath() + "/../share/rigwright/fonts").entryInfoList(QDir::Files))
        QFontDatabase::addApplicationFont(font.filePath());
    applyTheme(savedTheme());
    MainWindow window;
    window.show();
    window.offerRecovery();
    for (const QString& file : arguments.positionalArguments())
        window.openFile(toPath(file));
    return QApplication::exec();
}
