#pragma once

#include <QList>
#include <QObject>
#include <QUndoGroup>

class QAction;
class QMenu;
class QTabBar;
class QToolButton;

namespace rigwright {

class CharacterPage;
class MainWindow;

/// The menu bar, the toolbar and the problems button, all of which act on the current tab.
class WindowMenus : public QObject {
    Q_OBJECT

public:
    /// The characters' tabs go in the toolbar, which spares a row on a small screen.
    WindowMenus(MainWindow& window, QTabBar& characterTabs);

    /// The ways to begin that the start page offers, the main one first.
    [[nodiscard]] const QList<QAction*>& startActions() const { return m_startActions; }
    /// Null when no character is open.
    void follow(CharacterPage* page);

    bool eventFilter(QObject* watched, QEvent* event) override;

    [[nodiscard]] QAction& packAction() const { return *m_pack; }
    [[nodiscard]] QAction& exportCrowdAction() const { return *m_exportCrowd; }

private:
    void buildFileMenu();
    void showBatchDialog();
    void buildEditMenu();
    void buildThemeMenu();
    void buildHelpMenu();
    void buildToolBar(QTabBar& characterTabs);
    void fillFileList(QMenu& menu, const QStringList& files);
    void showWorkspaces(CharacterPage* page);

    MainWindow& m_window;
    QUndoGroup m_undo;
    QList<QAction*> m_startActions;
    QAction* m_export = nullptr;
    QAction* m_pack = nullptr;
    QAction* m_exportCrowd = nullptr;
    QList<QAction*> m_toolActions;
    QList<QAction*> m_needPage;
    QList<QAction*> m_switchTab;
    QMenu* m_view = nullptr;
    QMenu* m_themes = nullptr;
    QMenu* m_help = nullptr;
    QList<QMenu*> m_workspaceMenus;
    QTabBar* m_workspaceTabs;
    QToolButton* m_problems;
};

} // namespace rigwright
