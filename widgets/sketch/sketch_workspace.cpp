#include "widgets/sketch/sketch_workspace.hpp"

#include "core/sketch/figure.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/sketch/sketch_canvas.hpp"
#include "widgets/sketch/sketch_panel.hpp"
#include "widgets/viewport/viewport.hpp"

#include <QSplitter>

namespace rigwright {

SketchWorkspace::SketchWorkspace(const PageContext& context, QWidget* page)
    : Workspace(page),
      m_context(context),
      m_board(context.document, context.services.tasks),
      m_actions(context, m_board, page),
      m_menu(m_actions.all()),
      m_canvas(new SketchCanvas(m_board, sketch::View::Main)),
      m_depth(new SketchCanvas(m_board, sketch::View::Depth)),
      m_editor(new QWidget),
      m_panel(scrolling(new SketchPanel(m_board, m_actions)))
{
    buildEditor();
    connect(&m_actions, &SketchActions::wanted, this, &Workspace::wanted);
    connect(&context.document, &Document::changed, this, &SketchWorkspace::keepFigureInView);
}

void SketchWorkspace::buildEditor()
{
    QHBoxLayout* bar = row({}, 4);
    for (QAction* tool : m_actions.tools.first(4))
        bar->addWidget(toolButton(tool, Qt::ToolButtonTextBesideIcon));
    bar->addStretch();
    for (QAction* action : {m_actions.showDepth, m_actions.frame})
        bar->addWidget(toolButton(action));

    auto* views = new QSplitter;
    views->setHandleWidth(1);
    views->setChildrenCollapsible(false);
    views->addWidget(m_canvas);
    views->addWidget(m_depth);
    m_depth->hide();
    QVBoxLayout* layout = column(m_editor);
    layout->addLayout(bar);
    layout->addWidget(views, 1);

    connect(m_canvas, &SketchCanvas::viewChanged, m_depth, &SketchCanvas::alignWith);
    connect(m_depth, &SketchCanvas::viewChanged, m_canvas, &SketchCanvas::alignWith);
    connect(m_actions.frame, &QAction::triggered, m_canvas, &SketchCanvas::frameAll);
    connect(m_actions.showDepth, &QAction::toggled, this, [this, views](bool shown) {
        m_depth->setVisible(shown);
        views->setSizes({views->width() * 3 / 5, views->width() * 2 / 5});
    });
    m_actions.showDepth->setChecked(
        std::ranges::any_of(m_board.drawing().strokes, [](const Stroke& stroke) { return !stroke.depth.empty(); }));
}

void SketchWorkspace::setActive(bool active)
{
    m_canvas->cancel();
    m_depth->cancel();
    m_actions.setActive(active);
    if (m_framedSize && !active && !m_board.reading().spine && isSketched(m_context.document.character()))
        m_context.viewport.setCompanionBounds({});
    m_framedSize = active ? std::optional(0.0) : std::nullopt;
    keepFigureInView();
}

/// The camera follows a figure that grows, but stays where the user put it through smaller edits.
void SketchWorkspace::keepFigureInView()
{
    const Document& document = m_context.document;
    const double size = m_board.reading().spine ? m_context.stage.size() : -1;
    if (!m_framedSize || !isSketched(document.character()) || std::abs(size - *m_framedSize) < 0.05 * std::abs(size))
        return;
    m_framedSize = size;
    const Bounds person(Vec3(-0.4, 0, -0.2), Vec3(0.4, 1.8, 0.2));
    m_context.viewport.setCompanionBounds(size > 0 ? Bounds() : person);
}

} // namespace rigwright
