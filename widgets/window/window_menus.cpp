#include "widgets/window/window_menus.hpp"

#include "core/rig/bone_editing.hpp"
#include "core/sketch/figure.hpp"
#include "widgets/body/mesh_list_panel.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/document/document.hpp"
#include "widgets/viewport/viewport.hpp"
#include "widgets/window/batch_dialog.hpp"
#include "widgets/window/character_page.hpp"
#include "widgets/window/command_dialogs.hpp"
#include "widgets/window/export_check.hpp"
#include "widgets/window/file_dialogs.hpp"
#include "widgets/window/main_window.hpp"
#include "widgets/window/manual_window.hpp"
#include "widgets/window/recent_files.hpp"
#include "widgets/window/saving.hpp"
#include "widgets/window/view_picture.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QFileInfo>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QStatusBar>
#include <QTabBar>
#include <QToolBar>

namespace rigwright {
namespace {

/// Looks from the front, with the tool that adds bones in hand.
void startBuilding(const CharacterPage& page)
{
    for (const char* name : {"view1", "addBone"})
        if (auto* action = page.findChild<QAction*>(name))
            action->trigger();
}

/// Map and Motion start alike, and a letter that two menus share opens neither.
QString withFreeMnemonic(QString title, const QMenuBar& bar)
{
    const auto isFree = [&](QChar letter) {
        return std::ranges::none_of(bar.actions(), [&](const QAction* menu) {
            return menu->text().contains(QString('&') + letter, Qt::CaseInsensitive);
        });
    };
    const auto place = std::ranges::find_if(std::as_const(title), isFree) - title.cbegin();
    return place < title.size() ? title.insert(place, '&') : title;
}

} // namespace

WindowMenus::WindowMenus(MainWindow& window, QTabBar& characterTabs)
    : QObject(&window), m_window(window), m_workspaceTabs(new QTabBar), m_problems(new QToolButton)
{
    buildFileMenu();
    buildEditMenu();
    m_view = window.menuBar()->addMenu(tr("&View"));
    buildThemeMenu();
    buildHelpMenu();
    buildToolBar(characterTabs);
    m_problems->setObjectName("problemsButton");
    m_problems->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    window.statusBar()->addPermanentWidget(m_problems);
    qApp->installEventFilter(this);
}

bool WindowMenus::eventFilter(QObject* watched, QEvent* event)
{
    // A field keeps the focus after Enter, and would go on claiming Undo for its own text.
    const auto* key = event->type() == QEvent::ShortcutOverride ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    if (!key || (!key->matches(QKeySequence::Undo) && !key->matches(QKeySequence::Redo)))
        return false;
    const auto* field = qobject_cast<QLineEdit*>(watched);
    return qobject_cast<QAbstractSpinBox*>(watched) != nullptr || (field != nullptr && !field->isModified());
}

void WindowMenus::buildFileMenu()
{
    QMenu* file = m_window.menuBar()->addMenu(tr("&File"));
    QAction* create = makeAction(
        this,
        {"newCharacter", tr("&New Character"), {}, QKeySequence::New, tr("Build a rig from nothing, bone by bone.")},
        [this] {
            startBuilding(m_window.addPage(std::make_unique<Document>(newCharacter(tr("Untitled").toStdString()))));
        });
    QAction* draw = makeAction(
        this,
        {"newSketch", tr("New S&ketch"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_N, tr("Draw a figure, and get it rigged.")},
        [this] { m_window.addPage(std::make_unique<Document>(makeFigure({}))); });
    file->addActions({create, draw});
    QAction* open = makeAction(this, {"open", tr("&Open…"), "open", QKeySequence::Open}, [this] {
        for (const auto& chosen : chooseFilesToOpen(&m_window))
            m_window.openFile(chosen);
    });
    file->addAction(open);
    QMenu* recent = file->addMenu(tr("Open &Recent"));
    recent->setObjectName("recentFiles");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        fillFileList(*recent, recentFiles());
        recent->addSeparator();
        recent->addAction(tr("Clear List"), forgetRecentFiles)->setEnabled(!recentFiles().isEmpty());
    });
    fillFileList(*file->addMenu(tr("Open Sa&mple")), sampleFiles());

    const auto add = [&](const ActionSpec& spec, const std::function<void(CharacterPage&)>& run) {
        m_needPage << makeAction(this, spec, [this, run] { run(*m_window.currentPage()); });
        file->addAction(m_needPage.back());
        return m_needPage.back();
    };
    add({"reload", tr("Re&load Skeleton…"), {}, Qt::CTRL | Qt::Key_R},
        [](CharacterPage& page) { page.reloadAction().trigger(); });
    add({"relinkTextureFolder", tr("Relink Te&xtures…")},
        [this](CharacterPage& page) { relinkTextureFolder(page.document(), m_window.tasks(), &page); });
    file->addSeparator();
    m_toolActions << open << add({"save", tr("&Save Project"), "save", QKeySequence::Save}, saveProject);
    add({"saveAs", tr("Save Project &As…"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_S}, saveProjectAs);
    file->addSeparator();
    QMenu* const top = file;
    file = top->addMenu(tr("&Export"));
    for (const ExportFormat& format : exportFormats()) {
        QAction* action = add({"export" + format.extension,
                               tr("%1 (%2)…").arg(format.name, format.extension),
                               {},
                               m_export ? QKeySequence() : Qt::CTRL | Qt::Key_E},
                              [this, &format](CharacterPage& page) {
                                  checkBeforeExport(page, m_window.tasks(), [this, &page, &format] {
                                      exportCharacter(page, format, m_window.tasks());
                                  });
                              });
        m_export = m_export ? m_export : action;
    }
    file->addSeparator();
    m_pack =
        add({"packForCrowds",
             tr("&Pack for Crowds…"),
             {},
             {},
             tr("One folder with a .gcha, its geometry and textures, and an FBX for each clip.")},
            [this](CharacterPage& page) {
                checkBeforeExport(page, m_window.tasks(), [this, &page] { packCharacter(page, m_window.tasks()); });
            });
    m_exportCrowd =
        add({"exportCrowd", tr("&Crowd (.usda)…"), {}, {}, tr("The shot that Motion's Crowd tab shows, as USD.")},
            [this](CharacterPage& page) { exportCrowd(page, m_window.tasks()); });
    file = top;
    add({"savePicture", tr("Save View as &Picture…"), {}, Qt::Key_F12}, saveViewPicture);
    file->addSeparator();
    QAction* batch = makeAction(
        this, {"mapFolder", tr("Map a &Folder…"), {}, {}, tr("Map and export many rigs at once, with a report.")},
        [this] { showBatchDialog(); });
    file->addAction(batch);
    m_startActions << open << draw << create << batch;
    file->addSeparator();
    add({"close", tr("&Close"), {}, Qt::CTRL | Qt::Key_W},
        [this](CharacterPage&) { m_window.closePage(m_window.currentIndex()); });
    file->addAction(makeAction(this, {"quit", tr("&Quit"), {}, Qt::CTRL | Qt::Key_Q}, [this] { m_window.close(); }));
}

void WindowMenus::showBatchDialog()
{
    auto* dialog = m_window.findChild<BatchDialog*>();
    if (!dialog) {
        dialog = new BatchDialog(m_window.tasks(), &m_window);
        connect(dialog, &BatchDialog::rigChosen, &m_window, &MainWindow::openFile);
    }
    dialog->show();
    dialog->activateWindow();
}

void WindowMenus::fillFileList(QMenu& menu, const QStringList& files)
{
    menu.clear();
    for (const QString& file : files)
        menu.addAction(literalCaption(QFileInfo(file).fileName()), this,
                       [this, file] { m_window.openFile(toPath(file)); })
            ->setStatusTip(file);
}

void WindowMenus::buildEditMenu()
{
    QAction* undo = m_undo.createUndoAction(this, tr("&Undo"));
    QAction* redo = m_undo.createRedoAction(this, tr("&Redo"));
    undo->setObjectName("undo");
    redo->setObjectName("redo");
    undo->setIcon(icon("undo"));
    redo->setIcon(icon("redo"));
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    QAction* find = makeAction(this, {"findCommand", tr("&Find a Command…"), "search", Qt::CTRL | Qt::Key_P},
                               [this] { showCommandPalette(m_window); });
    find->setShortcuts({find->shortcut(), Qt::Key_F3, Qt::CTRL | Qt::SHIFT | Qt::Key_P});
    m_window.menuBar()->addMenu(tr("&Edit"))->addActions({undo, redo, makeSeparator(this), find});
    m_toolActions << undo << redo << find;

    for (const auto& [title, keys, step] :
         {std::tuple(tr("&Next Character"), QKeySequence(Qt::CTRL | Qt::Key_Tab), 1),
          {tr("Pre&vious Character"), QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_Tab), -1}})
        m_switchTab << makeAction(this, {.text = title, .shortcut = keys}, [this, by = step] {
            if (const int count = m_window.pageCount(); count > 0)
                m_window.showPage((m_window.currentIndex() + count + by) % count);
        });
}

void WindowMenus::buildThemeMenu()
{
    m_themes = new QMenu(tr("&Theme"), &m_window);
    auto* group = new QActionGroup(this);
    for (const Theme theme : {Theme::Dark, Theme::Light}) {
        QAction* action =
            m_themes->addAction(theme == Theme::Dark ? tr("&Dark") : tr("&Light"), [theme] { applyTheme(theme); });
        action->setCheckable(true);
        action->setChecked(theme == savedTheme());
        group->addAction(action);
    }
}

void WindowMenus::buildHelpMenu()
{
    m_help = m_window.menuBar()->addMenu(tr("&Help"));
    m_help->addAction(
        makeAction(this, {"manual", tr("&Manual for This Workspace"), {}, Qt::SHIFT | Qt::Key_F1}, [this] {
            const CharacterPage* page = m_window.currentPage();
            showManual(m_window,
                       page != nullptr ? page->workspaces()[page->currentWorkspace()]->manualPage() : "README.md");
        }));
    m_help->addAction(tr("Manual's &Contents"), this, [this] { showManual(m_window, "README.md"); });
    m_help->addAction(makeAction(this, {"shortcuts", tr("&Keyboard and Mouse"), {}, Qt::Key_F1},
                                 [this] { showShortcutList(m_window); }));
    m_help->addSeparator();
    m_help->addAction(tr("&About Rigwright"), this, [this] {
        ask(&m_window, {QMessageBox::Information, tr("Rigwright %1").arg(QApplication::applicationVersion()),
                        tr("Maps any creature's rig for crowds. MIT licence.")});
    });
    m_help->addAction(tr("About &Qt"), qApp, &QApplication::aboutQt);
}

void WindowMenus::buildToolBar(QTabBar& characterTabs)
{
    QToolBar* bar = m_window.addToolBar(tr("Main"));
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    bar->toggleViewAction()->setVisible(false);
    bar->addActions(m_toolActions);
    bar->addSeparator();
    m_workspaceTabs->setObjectName("workspaceTabs");
    m_workspaceTabs->setUsesScrollButtons(false);
    m_workspaceTabs->setFocusPolicy(Qt::TabFocus);
    bar->addWidget(m_workspaceTabs);
    bar->addSeparator();
    characterTabs.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* room = new QWidget;
    room->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    room->setLayout(row({&characterTabs}));
    bar->addWidget(room);
    bar->addWidget(pushButton(m_export, tr("Export %1…").arg(exportFormats().front().extension), true));
    connect(m_workspaceTabs, &QTabBar::currentChanged, this,
            [this](int index) { m_window.currentPage()->showWorkspace(index); });
}

void WindowMenus::follow(CharacterPage* page)
{
    if (page)
        m_undo.addStack(&page->document().undoStack());
    m_undo.setActiveStack(page ? &page->document().undoStack() : nullptr);
    for (QAction* action : m_needPage)
        action->setEnabled(page != nullptr);
    m_view->clear();
    for (QAction* old : m_problems->actions())
        m_problems->removeAction(old);
    if (page) {
        m_view->addActions(page->viewport().menuActions());
        m_view->addSeparator();
        m_view->addAction(&page->problemsAction());
        m_view->addActions(m_switchTab);
        m_problems->setDefaultAction(&page->problemsAction());
    }
    m_view->addMenu(m_themes);
    m_problems->setVisible(page != nullptr);
    showWorkspaces(page);
}

void WindowMenus::showWorkspaces(CharacterPage* page)
{
    const QSignalBlocker quiet(m_workspaceTabs);
    qDeleteAll(std::exchange(m_workspaceMenus, {}));
    while (m_workspaceTabs->count() > 0)
        m_workspaceTabs->removeTab(0);
    if (!page)
        return;
    for (const Workspace* workspace : page->workspaces()) {
        const int index = m_workspaceTabs->addTab(workspace->title());
        auto* menu = new QMenu(withFreeMnemonic(workspace->title(), *m_window.menuBar()), &m_window);
        QAction* show = makeAction(menu,
                                   {"show" + workspace->title(),
                                    tr("Go to %1").arg(workspace->title()),
                                    {},
                                    Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index)},
                                   [page, index] { page->showWorkspace(index); });
        m_workspaceTabs->setTabToolTip(index, show->toolTip());
        menu->addActions({show, makeSeparator(menu)});
        menu->addActions(workspace->menuActions());
        m_workspaceMenus << menu;
        m_window.menuBar()->insertMenu(m_help->menuAction(), m_workspaceMenus.back());
    }
    m_workspaceTabs->setCurrentIndex(static_cast<int>(page->currentWorkspace()));
    connect(page, &CharacterPage::workspaceShown, m_workspaceTabs, &QTabBar::setCurrentIndex, Qt::UniqueConnection);
    m_workspaceTabs->updateGeometry(); // It does not do so itself while it is empty, and so hidden.
}

} // namespace rigwright
