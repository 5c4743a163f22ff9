#include "widgets/window/main_window.hpp"

#include "core/formats/common/file_set.hpp"
#include "core/io/open_character.hpp"
#include "render/scene_renderer.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/document/document.hpp"
#include "widgets/viewport/gl_canvas.hpp"
#include "widgets/window/character_page.hpp"
#include "widgets/window/recent_files.hpp"
#include "widgets/window/saving.hpp"
#include "widgets/window/start_page.hpp"
#include "widgets/window/task_bar.hpp"
#include "widgets/window/window_menus.hpp"

#include <QCloseEvent>
#include <QMimeData>
#include <QOpenGLWidget>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabBar>

#include <algorithm>

namespace rigwright {

MainWindow::MainWindow(QWidget* parent)
    : QMainWindow(parent), m_tabs(new QTabBar), m_pages(new QStackedWidget), m_menus(new WindowMenus(*this, *m_tabs))
{
    styleWindow(*this);
    setWindowIcon(icon("rigwright"));
    setAcceptDrops(true);
    m_tabs->setObjectName("characterTabs");
    m_tabs->setMovable(true);
    m_tabs->setExpanding(false);
    m_tabs->setFocusPolicy(Qt::TabFocus);

    auto* start = new StartPage(m_menus->startActions());
    m_pages->addWidget(start);
    setCentralWidget(m_pages);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->insertPermanentWidget(0, new TaskBar(m_tasks));
    // Qt remakes a window, with a flash, when it gets its first OpenGL widget; so it has one from the start.
    if (canRenderScenes())
        (new QOpenGLWidget(start))->hide();

    connect(start, &StartPage::fileChosen, this, [this](const QString& file) { openFile(toPath(file)); });
    if (canRenderScenes())
        new GlCanvas(*this);
    connect(m_tabs, &QTabBar::currentChanged, this, &MainWindow::followTabs);
    if (!restoreGeometry(QSettings().value("layout/window").toByteArray())) {
        // The frame's size is not known yet, and on a small screen it would push the status bar off the bottom.
        const QSize wanted(1600, 940);
        resize(wanted.boundedTo(screen()->availableSize() * 0.94));
        if (size() != wanted)
            setWindowState(Qt::WindowMaximized);
    }
    followTabs();
}

MainWindow::~MainWindow()
{
    // The pages use the services, which as members would go before them.
    m_tabs->disconnect(this);
    delete m_menus;
    delete m_pages;
}

void MainWindow::openFile(const std::filesystem::path& file)
{
    std::error_code ignored;
    const std::filesystem::path path = std::filesystem::absolute(file, ignored).lexically_normal();
    for (int index = 0; index < pageCount(); ++index)
        if (isSameFile(page(index)->document().file(), path)) {
            showPage(index);
            return;
        }
    if (!m_opening[path].expired())
        return;
    const auto ticket = std::make_shared<bool>();
    m_opening[path] = ticket;
    m_tasks.run(
        tr("Opening %1").arg(fromPath(path.filename())), this,
        [path, ticket](const Progress& progress) { return openCharacter(path, progress, Effort::Step); },
        [this, path](Result<Opened> opened) {
            m_opening.erase(path);
            if (!opened) {
                ask(this, {.text = tr("%1 could not be opened.").arg(fromPath(path.filename())),
                           .detail = toQt(describe(opened.error()))});
                return;
            }
            rememberFile(path);
            addPage(std::make_unique<Document>(std::move(opened->character), path))
                .document()
                .addNotes(opened->warnings);
        });
}

CharacterPage& MainWindow::addPage(std::unique_ptr<Document> document)
{
    m_recovery.watch(*document);
    connect(document.get(), &Document::titleChanged, this, &MainWindow::showTitles);
    const auto openTab = [this](std::unique_ptr<Document> other) -> Document& {
        return addPage(std::move(other)).document();
    };
    auto* added = new CharacterPage(
        std::move(document), {m_tasks, m_templates, openTab, m_menus->packAction(), m_menus->exportCrowdAction()});
    added->resize(m_pages->size());
    m_pages->addWidget(added);
    QAction* close = makeAction(added, {"closeTab", tr("Close"), "close"}, [this, added] {
        // Queued, since closing destroys the button that is being clicked.
        QMetaObject::invokeMethod(
            added, [this, added] { closePage(indexOf(*added)); }, Qt::QueuedConnection);
    });
    {
        const QSignalBlocker quiet(m_tabs);
        const int index = m_tabs->addTab({});
        m_tabs->setTabData(index, QVariant::fromValue(added));
        QToolButton* button = toolButton(close);
        button->setFixedSize(18, 18);
        m_tabs->setTabButton(index, QTabBar::RightSide, button);
        m_tabs->setCurrentIndex(index);
    }
    followTabs();
    return *added;
}

bool MainWindow::closePage(int index)
{
    CharacterPage* closing = page(index);
    if (closing && closing->document().isModified())
        showPage(index);
    if (!closing || !confirmClose(*closing))
        return false;
    m_tabs->removeTab(indexOf(*closing)); // Tabs may have come or moved while the question was up.
    followTabs();
    delete closing;
    return true;
}

void MainWindow::offerRecovery()
{
    const std::vector<Recovery::Orphan> orphans = m_recovery.claimOrphans();
    if (orphans.empty())
        return;
    QStringList names;
    for (const Recovery::Orphan& orphan : orphans)
        names << orphan.title;
    const auto answer = ask(this, {QMessageBox::Question, tr("Rigwright closed with unsaved work. Open it again?"),
                                   names.join('\n'), QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel});
    for (const Recovery::Orphan& orphan : orphans) {
        if (answer == QMessageBox::Open)
            restore(orphan);
        else if (answer == QMessageBox::Discard)
            m_recovery.discard(orphan);
    }
}

void MainWindow::restore(const Recovery::Orphan& orphan)
{
    // Or the same file, named on the command line, would open again as it was last saved.
    const auto ticket = std::make_shared<bool>();
    m_opening[orphan.original] = ticket;
    m_tasks.run(
        tr("Recovering %1").arg(orphan.title), this,
        [orphan, ticket](const Progress& progress) { return readCharacter(orphan.autosave, progress, Effort::Step); },
        [this, orphan](Result<Opened> opened) {
            if (!opened) {
                ask(this,
                    {.text = tr("The unsaved work could not be read."), .detail = toQt(describe(opened.error()))});
                return;
            }
            auto document = std::make_unique<Document>(std::move(opened->character), orphan.original);
            document->undoStack().resetClean();
            document->addNotes(opened->warnings);
            addPage(std::move(document));
            m_recovery.discard(orphan);
        });
}

int MainWindow::pageCount() const
{
    return m_tabs->count();
}

int MainWindow::currentIndex() const
{
    return m_tabs->currentIndex();
}

int MainWindow::indexOf(const CharacterPage& wanted) const
{
    int index = pageCount() - 1;
    while (index >= 0 && page(index) != &wanted)
        --index;
    return index;
}

void MainWindow::showPage(int index)
{
    m_tabs->setCurrentIndex(index);
}

CharacterPage* MainWindow::page(int index) const
{
    return m_tabs->tabData(index).value<CharacterPage*>();
}

void MainWindow::followTabs()
{
    m_pages->setCurrentIndex(currentPage() ? m_pages->indexOf(currentPage()) : 0);
    m_menus->follow(currentPage());
    showTitles();
}

void MainWindow::showTitles()
{
    for (int index = 0; index < pageCount(); ++index) {
        const Document& document = page(index)->document();
        const QString title = fontMetrics().elidedText(document.title(), Qt::ElideMiddle, 220);
        m_tabs->setTabText(index, literalCaption(title) + (document.isModified() ? " •" : ""));
        m_tabs->setTabToolTip(index, literalToolTip(fromPath(document.file())));
    }
    const CharacterPage* current = currentPage();
    const QString name = current ? current->document().title().replace("[*]", "[*][*]") + "[*] – " : "";
    setWindowTitle(name + tr("Rigwright"));
    setWindowModified(current != nullptr && current->document().isModified());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_tasks.count() > 0 && ask(this, {.text = tr("Stop this and quit?"),
                                          .detail = m_tasks.label(),
                                          .buttons = QMessageBox::Yes | QMessageBox::Cancel}) != QMessageBox::Yes) {
        event->ignore();
        return;
    }
    for (int index = 0; index < pageCount(); ++index) {
        if (page(index)->document().isModified())
            showPage(index);
        if (!confirmClose(*page(index))) {
            event->ignore();
            return;
        }
    }
    m_tasks.cancelAll();
    QSettings().setValue("layout/window", saveGeometry());
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    for (const QUrl& url : event->mimeData()->urls())
        if (url.isLocalFile())
            openFile(toPath(url.toLocalFile()));
    event->setDropAction(Qt::CopyAction); // A move would invite the file manager to delete the original.
    event->accept();
}

} // namespace rigwright
