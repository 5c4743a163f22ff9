#pragma once

#include "tests/support/lookup.hpp"
#include "tests/support/scratch_folder.hpp"
#include "widgets/document/document.hpp"
#include "widgets/window/character_page.hpp"
#include "widgets/window/main_window.hpp"

#include <QMessageBox>
#include <QTest>
#include <QTimer>

#include <deque>

class QMimeData;

namespace rigwright::test {

/// Starts Qt, once, with settings and data in a scratch folder. A child process given RIGWRIGHT_TEST_HOME shares it.
void startApplication();

/// Lets queued refreshes and repaints run.
void settle();
/// Fails the test if `holds` does not come true.
void waitUntil(const std::function<bool()>& holds);

void dragMouse(QWidget& widget, QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton,
               Qt::KeyboardModifiers modifiers = {});
/// The events that the window system sends as `data` is dragged in and let go.
void dropOn(QWidget& widget, QPoint at, const QMimeData& data);

[[nodiscard]] std::filesystem::path sampleFile(const std::string& name);

/// The real window, and a user's hands on it.
class Editor {
public:
    Editor();
    ~Editor();
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;

    /// Waits until the file has opened or been refused.
    void open(const std::filesystem::path& file);
    void waitForTasks();

    [[nodiscard]] MainWindow& window() const { return *m_window; }
    [[nodiscard]] Document& document() const { return m_window->currentPage()->document(); }
    [[nodiscard]] const Character& character() const { return document().character(); }
    [[nodiscard]] const ScratchFolder& folder() const { return m_folder; }

    /// The visible widget of that name under `parent`, or else in the window.
    template <class Widget>
    [[nodiscard]] Widget& find(const QString& name, QWidget* parent = nullptr) const
    {
        for (Widget* widget : (parent ? parent : m_window.get())->findChildren<Widget*>(name))
            if (widget->isVisible())
                return *widget;
        throw std::invalid_argument("nothing visible is named " + name.toStdString());
    }

    void click(const QString& button) const;
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    /// Opens a combo box's list and clicks an item.
    void choose(const QString& combo, const QString& item, QWidget* parent = nullptr) const;
    void type(const QString& field, const QString& text) const;
    /// Clicks the tab with this title, in whichever tab bar has it.
    void showTab(const QString& title) const;
    /// The text of the message that floats over the page.
    [[nodiscard]] std::string toast() const;

    /// For the manual. It is taken from the screen, as `QWidget::grab` misses dialogs and the 3D view's labels.
    void photograph(const QString& file) const;

    /// Each of these answers one of the next dialogs to open, in order. A dialog with no answer fails the test.
    void answer(std::function<void(QDialog&)> respond) { m_answers.push_back(std::move(respond)); }
    void answerFile(const std::filesystem::path& file);
    void answerMessage(QMessageBox::StandardButton button);
    [[nodiscard]] const std::string& lastMessage() const { return m_lastMessage; }

private:
    void answerDialog();

    ScratchFolder m_folder;
    std::unique_ptr<MainWindow> m_window;
    std::deque<std::function<void(QDialog&)>> m_answers;
    std::string m_lastMessage;
    std::unique_ptr<QTimer> m_dialogWatch;
};

} // namespace rigwright::test
