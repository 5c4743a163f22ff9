#include "tests/widgets/editor.hpp"

#include "tests/support/catch.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/window/toast.hpp"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QStandardPaths>
#include <QTabBar>

namespace rigwright::test {

void startApplication()
{
    if (qApp)
        return;
    static const ScratchFolder scratch;
    std::filesystem::permissions(scratch.path(), std::filesystem::perms::owner_all); // As a runtime folder must be.
    const QByteArray home = qEnvironmentVariable("RIGWRIGHT_TEST_HOME", fromPath(scratch.path())).toUtf8();
    for (const char* variable : {"RIGWRIGHT_TEST_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home);
    QApplication::setOrganizationName("Rigwright");
    QApplication::setApplicationName("RigwrightTests");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    static std::string name = "test_editor";
    static std::array arguments{name.data()};
    static int count = 1;
    // Never destroyed: among static objects it would go after the parts of Qt that it needs.
    new QApplication(count, arguments.data());
    QApplication::setQuitOnLastWindowClosed(false);
}

void settle()
{
    for (int pass = 0; pass < 3; ++pass)
        QTest::qWait(1);
}

void waitUntil(const std::function<bool()>& holds)
{
    REQUIRE(QTest::qWaitFor(holds, 60'000));
}

void dragMouse(QWidget& widget, QPoint from, QPoint to, Qt::MouseButton button, Qt::KeyboardModifiers modifiers)
{
    QTest::mousePress(&widget, button, modifiers, from);
    for (int step = 1; step <= 4; ++step) {
        const QPoint at = from + (to - from) * step / 4;
        QMouseEvent move(QEvent::MouseMove, at, widget.mapToGlobal(at), Qt::NoButton, button, modifiers);
        QApplication::sendEvent(&widget, &move);
    }
    QTest::mouseRelease(&widget, button, modifiers, to);
    settle();
}

void dropOn(QWidget& widget, QPoint at, const QMimeData& data)
{
    QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDragMoveEvent move(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&widget, &enter);
    REQUIRE(enter.isAccepted());
    QApplication::sendEvent(&widget, &move);
    QApplication::sendEvent(&widget, &drop);
    settle();
}

std::filesystem::path sampleFile(const std::string& name)
{
    startApplication();
    return toPath(QApplication::applicationDirPath()).parent_path() / "share/rigwright/samples" / (name + ".glb");
}

Editor::Editor()
{
    startApplication();
    QSettings().clear();
    applyTheme(Theme::Dark);
    m_window = std::make_unique<MainWindow>();
    m_window->resize(1366, 768);
    m_window->show();
    m_window->activateWindow();
    REQUIRE(QTest::qWaitForWindowActive(m_window.get(), 30'000));
    m_dialogWatch = std::make_unique<QTimer>();
    QObject::connect(m_dialogWatch.get(), &QTimer::timeout, [this] { answerDialog(); });
    m_dialogWatch->start(20);
}

Editor::~Editor()
{
    CHECK(m_answers.empty());
}

void Editor::open(const std::filesystem::path& file)
{
    m_window->openFile(file);
    waitForTasks();
}

void Editor::waitForTasks()
{
    waitUntil([this] { return m_window->tasks().count() == 0; });
    settle();
}

void Editor::click(const QString& button) const
{
    auto& found = find<QAbstractButton>(button);
    REQUIRE(found.isEnabled());
    QTest::mouseClick(&found, Qt::LeftButton);
    settle();
}

void Editor::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const
{
    // With no window manager, nothing gives the keyboard back when a dialog closes.
    m_window->activateWindow();
    REQUIRE(QTest::qWaitForWindowActive(m_window.get(), 30'000));
    QTest::keyClick(QApplication::focusWidget() ? QApplication::focusWidget() : m_window.get(), key, modifiers);
    settle();
}

void Editor::choose(const QString& combo, const QString& item, QWidget* parent) const
{
    auto& box = find<QComboBox>(combo, parent);
    REQUIRE(box.isEnabled());
    REQUIRE(box.findText(item) >= 0);
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(box.findText(item), 0));
    QTest::keyClick(box.view(), Qt::Key_Enter);
    settle();
}

void Editor::type(const QString& field, const QString& text) const
{
    auto& widget = find<QWidget>(field);
    widget.setFocus();
    QTest::keyClick(&widget, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&widget, text);
    QTest::keyClick(&widget, Qt::Key_Enter);
    settle();
}

void Editor::showTab(const QString& title) const
{
    for (QTabBar* bar : m_window->findChildren<QTabBar*>())
        for (int tab = 0; bar->isVisible() && tab < bar->count(); ++tab)
            if (bar->tabText(tab) == title) {
                QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
                settle();
                return;
            }
    FAIL("no tab is titled " << title.toStdString());
}

std::string Editor::toast() const
{
    const auto* shown = m_window->currentPage()->findChild<Toast*>();
    return shown->isVisible() ? shown->text().toStdString() : "";
}

void Editor::photograph(const QString& file) const
{
    QTest::qWait(500);
    REQUIRE(m_window->screen()->grabWindow().save(file));
}

void Editor::answerFile(const std::filesystem::path& file)
{
    answer([file](QDialog& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        name->setText(fromPath(file));
        QTest::keyClick(name, Qt::Key_Enter);
    });
}

void Editor::answerMessage(QMessageBox::StandardButton button)
{
    answer([button](QDialog& dialog) {
        QTest::mouseClick(dynamic_cast<QMessageBox&>(dialog).button(button), Qt::LeftButton);
    });
}

void Editor::answerDialog()
{
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (!dialog)
        return;
    if (const auto* message = qobject_cast<QMessageBox*>(dialog))
        m_lastMessage = message->text().toStdString();
    if (m_answers.empty()) {
        FAIL_CHECK("an unexpected dialog opened: " << m_lastMessage);
        dialog->reject();
        return;
    }
    const auto respond = m_answers.front();
    m_answers.pop_front();
    respond(*dialog);
}

} // namespace rigwright::test
