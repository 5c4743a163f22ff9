#pragma once

#include "widgets/document/tasks.hpp"
#include "widgets/map/template_library.hpp"
#include "widgets/window/recovery.hpp"

#include <QMainWindow>

#include <map>

class QStackedWidget;
class QTabBar;

namespace rigwright {

class CharacterPage;
class WindowMenus;

/// The editor's window: a tab for each open character, and the start page when there is none.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(QWidget* parent = nullptr);
    ~MainWindow() override;

    /// Reads the file in the background and then shows it, or says why not. A file that is already open is just shown.
    void openFile(const std::filesystem::path& file);
    CharacterPage& addPage(std::unique_ptr<Document> document);
    /// Asks about unsaved work first. Returns whether the tab went.
    bool closePage(int index);
    /// Offers back whatever an editor that crashed had not saved.
    void offerRecovery();

    [[nodiscard]] int pageCount() const;
    [[nodiscard]] int currentIndex() const;
    void showPage(int index);
    [[nodiscard]] CharacterPage* page(int index) const;
    [[nodiscard]] CharacterPage* currentPage() const { return page(currentIndex()); }
    [[nodiscard]] Tasks& tasks() { return m_tasks; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    [[nodiscard]] int indexOf(const CharacterPage& wanted) const;
    void followTabs();
    void showTitles();
    void restore(const Recovery::Orphan& orphan);

    Tasks m_tasks;
    TemplateLibrary m_templates;
    Recovery m_recovery;
    QTabBar* m_tabs;
    QStackedWidget* m_pages;
    WindowMenus* m_menus;
    std::map<std::filesystem::path, std::weak_ptr<void>> m_opening; ///< Each is held by its task.
};

} // namespace rigwright
