#include "widgets/viewport/viewport.hpp"

#include "render/scene_renderer.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"
#include "widgets/viewport/clip_bar.hpp"
#include "widgets/viewport/scene_view.hpp"

#include <QActionGroup>
#include <QMenu>
#include <QSettings>

namespace rigwright {
namespace {

QToolButton* menuButton(const QList<QAction*>& actions)
{
    auto* button = new QToolButton;
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    button->menu()->addActions(actions);
    return button;
}

/// Shows `wanted` in a row of `rows`. What was there stays a child of the same widget, hidden.
void showInRow(QLayout& rows, int row, QWidget& wanted)
{
    QWidget* shown = rows.itemAt(row)->widget();
    if (shown == &wanted)
        return;
    delete rows.replaceWidget(shown, &wanted);
    shown->hide();
    wanted.show();
}

} // namespace

Viewport::Viewport(Document& document, Stage& stage, QWidget* parent) : QWidget(parent), m_scene(new QWidget)
{
    QVBoxLayout* layout = column(m_scene);
    if (canRenderScenes()) {
        m_view = new SceneView(document, stage, m_options);
        QHBoxLayout* bar = row({}, 4);
        addMeshActions(*bar);
        addShowActions(*bar);
        bar->addStretch();
        addCameraActions(*bar);
        layout->addLayout(bar);
        layout->addWidget(m_view, 1);
        setFocusProxy(m_view);
    } else {
        QLabel* notice = hintLabel(tr("The 3D view needs OpenGL 3.3, which this display does not offer.\n"
                                      "Everything else works."));
        notice->setObjectName("noOpenGl");
        notice->setAlignment(Qt::AlignCenter);
        layout->addWidget(notice, 1);
    }
    auto* clips = new ClipBar(document, stage);
    m_clipBar = clips;
    QVBoxLayout* rows = column(this);
    rows->addWidget(m_scene, 1);
    rows->addWidget(clips);
    m_actions << clips->playAction();
}

Viewport::~Viewport()
{
    delete m_view; // It reads m_options, which goes before a widget's children do.
}

void Viewport::setTool(ViewportTool* tool)
{
    if (m_view)
        m_view->setTool(tool);
}

void Viewport::redraw()
{
    if (m_view)
        m_view->redraw();
}

void Viewport::setFooter(QWidget* footer)
{
    showInRow(*layout(), 1, footer ? *footer : *m_clipBar);
}

void Viewport::setStandIn(QWidget* standIn)
{
    showInRow(*layout(), 0, standIn ? *standIn : *m_scene);
}

void Viewport::setCompanionBounds(const Bounds& bounds)
{
    if (m_view)
        m_view->setCompanionBounds(bounds);
}

void Viewport::addMeshActions(QHBoxLayout& bar)
{
    const std::string saved = QSettings().value("view/mesh").toString().toStdString();
    m_options.mesh = enumFromName<MeshDisplay>(saved).value_or(m_options.mesh);
    const std::array titles{tr("Solid Mesh"), tr("See-Through Mesh"), tr("Wireframe Mesh"), tr("Hidden Mesh")};
    constexpr std::array keys{Qt::Key_5, Qt::Key_6, Qt::Key_4, Qt::Key_0}; // Maya has 4 for wires and 5 for shading.
    auto* group = new QActionGroup(this);
    for (const MeshDisplay display : enumValues<MeshDisplay>()) {
        const QString name = "mesh-" + toQt(nameOf(display));
        QAction* action =
            makeAction(this, {name, titles[toSize(display)], name, keys[toSize(display)]}, [this, display] {
                m_options.mesh = display;
                m_options.skeletonShapes = false;
                QSettings().setValue("view/mesh", toQt(nameOf(display)));
                redraw();
            });
        action->setCheckable(true);
        action->setChecked(display == m_options.mesh);
        bar.addWidget(toolButton(group->addAction(action)));
    }
    QAction* shapes = makeAction(this, {"skeletonShapes", tr("Skeleton Shapes"), "skeleton-shapes", Qt::Key_8}, [this] {
        m_options.skeletonShapes = true;
        redraw();
    });
    shapes->setCheckable(true);
    bar.addWidget(toolButton(group->addAction(shapes)));
    m_actions << group->actions() << makeSeparator(this);
}

void Viewport::addShowActions(QHBoxLayout& bar)
{
    QList<QAction*> actions;
    const auto add = [&](const QString& name, const QString& title, bool& shown) {
        shown = QSettings().value("view/" + name, shown).toBool();
        actions << makeAction(this, {name, title}, [this, name, &shown] {
            shown = !shown;
            QSettings().setValue("view/" + name, shown);
            redraw();
        });
        actions.back()->setCheckable(true);
        actions.back()->setChecked(shown);
    };
    add("showBones", tr("Bones"), m_options.bones);
    add("showIkPlanes", tr("IK Planes"), m_options.ikPlanes);
    add("showAxes", tr("Character Axes"), m_options.axes);
    add("showGround", tr("Ground"), m_options.ground);
    QToolButton* button = menuButton(actions);
    button->setIcon(icon("show"));
    button->setToolTip(tr("Show or hide bones, IK planes, axes and the ground"));
    bar.addWidget(button);
    m_actions << actions << makeSeparator(this);
}

void Viewport::addCameraActions(QHBoxLayout& bar)
{
    const std::array titles{tr("Perspective"), tr("Front"), tr("Side"), tr("Top")};
    constexpr std::array keys{Qt::Key_P, Qt::Key_1, Qt::Key_3, Qt::Key_7};
    QList<QAction*> views;
    for (std::size_t i = 0; i < titles.size(); ++i)
        views << makeAction(this, {QString("view%1").arg(i), titles[i], {}, keys[i]},
                            [this, i] { m_view->setView(static_cast<StandardView>(i)); });
    QToolButton* button = menuButton(views);
    button->setToolTip(tr("Drag to orbit, middle-drag to pan, right-drag or scroll to dolly; with or without Alt"));
    const auto showView = [this, button, titles] { button->setText(titles[toSize(m_view->camera().view())] + " ▾"); };
    connect(m_view, &SceneView::viewChanged, this, showView);
    showView();

    QAction* frame = makeAction(this, {"frameSelection", tr("Frame Selection"), "frame", Qt::Key_F},
                                [this] { m_view->frameSelection(); });
    QAction* all = makeAction(this, {"frameAll", tr("Frame All"), {}, Qt::Key_A}, [this] { m_view->frameAll(); });
    bar.addWidget(button);
    bar.addWidget(toolButton(frame));
    m_actions << views << frame << all << makeSeparator(this);
}

} // namespace rigwright
