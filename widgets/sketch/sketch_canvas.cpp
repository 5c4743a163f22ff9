#include "widgets/sketch/sketch_canvas.hpp"

#include "widgets/document/document.hpp"
#include "widgets/sketch/sheet_painter.hpp"

#include <QElapsedTimer>
#include <QMouseEvent>

#include <algorithm>
#include <cmath>
#include <map>

namespace rigwright {
namespace {

using sketch::View;

// In pixels.
constexpr double pickReach = 8;
constexpr double leastDrag = 4;
constexpr double framingMargin = 24;

constexpr std::chrono::milliseconds leastPreviewGap{50};

const LabelWord* wordAt(const std::vector<LabelWord>& words, QPointF pixel)
{
    const auto found = std::ranges::find_if(words, [&](const LabelWord& word) { return word.box.contains(pixel); });
    return found == words.end() ? nullptr : &*found;
}

} // namespace

SketchCanvas::SketchCanvas(DrawingBoard& board, View which, QWidget* parent)
    : QWidget(parent), m_board(board), m_which(which)
{
    setObjectName(which == View::Main ? "sketchCanvas" : "depthCanvas");
    setAccessibleName(which == View::Main ? tr("Sketch") : tr("Side view of the sketch"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(120, 160);
    m_previewSoon.setSingleShot(true);
    m_previewSoon.setInterval(leastPreviewGap);
    connect(&m_previewSoon, &QTimer::timeout, this, &SketchCanvas::preview);
    connect(&board, &DrawingBoard::changed, this, qOverload<>(&QWidget::update));
    // An undo in the middle of a drag takes away what the drag began from.
    connect(&board.document().undoStack(), &QUndoStack::indexChanged, this, &SketchCanvas::cancel);
}

void SketchCanvas::alignWith(const SheetView& other)
{
    m_view.centre.y() = other.centre.y();
    m_view.pixelsPerUnit = other.pixelsPerUnit;
    update();
}

void SketchCanvas::frameAll()
{
    sketch::Box2 box(Vec2(-0.5, 0), Vec2(0.5, 2));
    for (const Stroke& stroke : m_board.drawing().strokes)
        box.extend(sketch::boxOf(stroke.points));
    if (!m_board.reading().spine) // It may turn out to be an animal.
        box.extend(Vec2(-1.15, 0)).extend(Vec2(1.15, 0));
    else if (m_board.reading().spine->stance == Stance::Upright)
        for (const auto corner : {sketch::Box2::TopLeft, sketch::Box2::TopRight})
            box.extend(Vec2(m_board.reading().spine->mirrored(box.corner(corner)).x(), 0));
    const Vec2 room(width() - 2 * framingMargin, height() - 5 * framingMargin);
    m_view.pixelsPerUnit = std::max(room.cwiseQuotient(box.sizes()).minCoeff(), 0.1);
    m_view.centre = box.center();
    m_keepsFramed = true;
    update();
    emit viewChanged(m_view);
}

std::vector<LabelWord> SketchCanvas::labels() const
{
    return m_which == View::Main ? layOutLabels(m_board, m_view, QFontMetricsF(font())) : std::vector<LabelWord>();
}

void SketchCanvas::cancel()
{
    m_previewSoon.stop();
    m_unmergedMoves.reset();
    if (std::exchange(m_gesture, Gesture::None) != Gesture::None)
        m_board.document().abandonPreview();
    update();
}

void SketchCanvas::paintEvent(QPaintEvent*)
{
    const std::vector<LabelWord> words = labels();
    SheetPainter painter(*this, m_board, m_view, m_which);
    painter.paintBackground();
    painter.paintStrokes();
    if (m_gesture == Gesture::Draw)
        painter.paintInk(m_trail, kindToDraw());
    painter.paintLabels(words, underMouse() && m_gesture == Gesture::None ? wordAt(words, m_pointer) : nullptr);
    painter.paintCaptions(title(), hint());
}

void SketchCanvas::showEvent(QShowEvent* event)
{
    // A new tab would give the keyboard to the skeleton's filter, which swallows the tools' letters.
    if (m_which == View::Main && !event->spontaneous())
        QMetaObject::invokeMethod(this, qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
}

void SketchCanvas::resizeEvent(QResizeEvent*)
{
    m_view.size = size();
    if (m_which == View::Main && m_keepsFramed)
        frameAll();
}

void SketchCanvas::mousePressEvent(QMouseEvent* event)
{
    press(*event);
}

void SketchCanvas::mouseMoveEvent(QMouseEvent* event)
{
    follow(event->position());
}

void SketchCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    release(*event);
}

#if QT_CONFIG(tabletevent)
void SketchCanvas::tabletEvent(QTabletEvent* event)
{
    if (event->type() == QEvent::TabletPress)
        press(*event);
    else if (event->type() == QEvent::TabletMove)
        follow(event->position());
    else if (event->type() == QEvent::TabletRelease)
        release(*event);
    event->accept(); // Or Qt would send it again as a mouse event.
}
#endif

void SketchCanvas::wheelEvent(QWheelEvent* event)
{
    const Vec2 held = m_view.toSheet(event->position());
    m_view.pixelsPerUnit = std::clamp(m_view.pixelsPerUnit * std::pow(1.0015, event->angleDelta().y()), 10.0, 5000.0);
    m_view.centre += held - m_view.toSheet(event->position());
    m_keepsFramed = false;
    update();
    emit viewChanged(m_view);
}

void SketchCanvas::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Escape)
        QWidget::keyPressEvent(event);
    else if (m_gesture != Gesture::None)
        cancel();
    else
        m_board.select({});
}

void SketchCanvas::press(const QSinglePointEvent& event)
{
    if (m_gesture != Gesture::None)
        return;
    setFocus();
    m_button = event.button();
    m_pressed = m_pointer = event.position();
    m_trail = {m_view.toSheet(m_pressed)};
    m_touched.clear();
    if (m_button != Qt::LeftButton || event.modifiers().testFlag(Qt::AltModifier))
        m_gesture = Gesture::Pan;
    else
        m_gesture = event.pointerType() == QPointingDevice::PointerType::Eraser ? Gesture::Erase : Gesture::Click;
    if (m_gesture == Gesture::Click && drawsFrom(m_pressed))
        m_unmergedMoves.emplace();
    follow(m_pressed);
}

void SketchCanvas::follow(QPointF pixel)
{
    const QPointF last = std::exchange(m_pointer, pixel);
    update();
    if (m_gesture == Gesture::None) {
        const std::vector<LabelWord> words = labels();
        const LabelWord* word = wordAt(words, pixel);
        const Qt::CursorShape usual = drawsFrom(pixel) ? Qt::CrossCursor : Qt::ArrowCursor;
        setCursor(word != nullptr && word->aspect != LabelWord::Aspect::Nothing ? Qt::PointingHandCursor : usual);
        return;
    }
    if (m_gesture == Gesture::Pan) {
        m_view.centre += m_view.toSheet(last) - m_view.toSheet(pixel);
        m_keepsFramed = false;
        emit viewChanged(m_view);
        return;
    }
    m_trail.push_back(m_view.toSheet(pixel));
    if (m_gesture == Gesture::Click && QLineF(m_pressed, pixel).length() > leastDrag)
        beginDrag();
    if (const auto rubbed = m_gesture == Gesture::Erase ? strokeAt(pixel) : std::nullopt;
        rubbed && std::ranges::count(m_touched, *rubbed) == 0)
        m_touched.push_back(*rubbed);
    if (m_gesture != Gesture::Click && m_gesture != Gesture::None && !m_previewSoon.isActive())
        m_previewSoon.start();
}

void SketchCanvas::beginDrag()
{
    if (m_board.tool() == SketchTool::Picture) {
        m_unmergedMoves.reset();
        m_gesture = m_which == View::Main ? Gesture::DragPicture : Gesture::None;
        return;
    }
    if (drawsFrom(m_pressed)) {
        m_gesture = Gesture::Draw;
        return;
    }
    const auto held = strokeAt(m_pressed);
    m_gesture = held ? Gesture::DragStroke : Gesture::Pan;
    if (!held)
        return;
    m_touched = {*held};
    m_board.select(DrawingBoard::Pick{*held, m_which});
    const std::vector<Vec2> grips = gripsOf(*sketch::findStroke(m_board.drawing(), *held), m_which);
    const auto grip = std::ranges::find_if(
        grips, [&](const Vec2& point) { return QLineF(m_view.toPixel(point), m_pressed).length() < pickReach; });
    m_grip = grip == grips.end() ? sketch::Grip::Whole : static_cast<sketch::Grip>(grip - grips.begin());
}

void SketchCanvas::release(const QSinglePointEvent& event)
{
    if (m_gesture == Gesture::None || event.button() != m_button)
        return;
    follow(event.position());
    m_previewSoon.stop();
    m_unmergedMoves.reset();
    if (m_gesture == Gesture::Click)
        click(m_pressed);
    else if (m_gesture != Gesture::Pan && m_gesture != Gesture::None)
        finish();
    m_gesture = Gesture::None;
    update();
}

void SketchCanvas::click(QPointF pixel)
{
    const std::vector<LabelWord> words = labels();
    const LabelWord* word = wordAt(words, pixel);
    const auto stroke = word != nullptr ? word->stroke : strokeAt(pixel);
    if (!stroke && m_board.tool() != SketchTool::Select && m_board.tool() != SketchTool::Picture) {
        m_gesture = Gesture::Draw; // A dot, which the sketch refuses with its reason.
        finish();
        return;
    }
    m_board.select(stroke ? std::optional(DrawingBoard::Pick{*stroke, m_which}) : std::nullopt);
    if (word != nullptr)
        advance(m_board, *word);
}

Status SketchCanvas::apply(Sketch& edited) const
{
    const Vec2 shift = m_trail.back() - m_trail.front();
    const auto selected = m_board.selected() ? std::optional(m_board.selected()->stroke) : std::nullopt;
    const bool toolHasKind = m_board.tool() != SketchTool::Select || m_board.isRedrawing();
    const auto done = [](StrokeId) {};
    Status status;
    if (m_gesture == Gesture::DragPicture && edited.picture)
        edited.picture->centre += shift;
    else if (m_gesture == Gesture::DragStroke)
        status = dragStroke(edited, m_touched.front(), m_which, m_grip, shift);
    else if (m_gesture == Gesture::Erase)
        for (const StrokeId stroke : m_touched)
            status = eraseStroke(edited, stroke, m_which);
    else if (m_gesture == Gesture::Draw && m_which == View::Depth)
        status = sketch::drawDepth(edited, toolHasKind ? std::optional(kindToDraw()) : std::nullopt, m_trail, selected)
                     .map(done);
    else if (m_gesture == Gesture::Draw && m_board.isRedrawing())
        status = sketch::redrawStroke(edited, *selected, m_trail);
    else if (m_gesture == Gesture::Draw)
        status = sketch::drawStroke(edited, kindToDraw(), m_trail).map(done);
    return status;
}

/// The slower a figure is to make, the longer the wait for the next, so that most of the time goes to the pointer.
void SketchCanvas::preview()
{
    QElapsedTimer clock;
    clock.start();
    m_board.preview([this](Sketch& edited) { return apply(edited); });
    m_previewSoon.setInterval(std::max(leastPreviewGap, std::chrono::milliseconds(2 * clock.elapsed())));
}

void SketchCanvas::finish()
{
    const std::map<Gesture, QString> titles{{Gesture::Draw, tr("Draw Stroke")},
                                            {Gesture::DragStroke, tr("Drag Stroke")},
                                            {Gesture::DragPicture, tr("Move Picture")},
                                            {Gesture::Erase, tr("Erase Stroke")}};
    const bool drew = m_gesture == Gesture::Draw;
    if (!m_board.edit(titles.at(m_gesture), [this](Sketch& edited) { return apply(edited); }) || !drew)
        return;
    m_board.select({});
    // Another stroke of this tool would replace the spine, and what comes next is nearly always a limb.
    if (m_which == View::Main && m_board.tool() == SketchTool::Spine)
        m_board.setTool(SketchTool::Limb);
}

bool SketchCanvas::drawsFrom(QPointF pixel) const
{
    if (m_board.tool() == SketchTool::Picture)
        return false;
    // The side view starts empty, with nothing to select.
    return m_board.isRedrawing() || m_board.tool() != SketchTool::Select ||
           (m_which == View::Depth && !strokeAt(pixel));
}

/// The selected stroke wins where several meet, so that its grips can be reached.
std::optional<StrokeId> SketchCanvas::strokeAt(QPointF pixel) const
{
    std::optional<StrokeId> nearest;
    double least = pickReach;
    for (const Stroke& stroke : m_board.drawing().strokes) {
        const Polyline& line = lineOf(stroke, m_which);
        const double distance =
            line.empty() ? pickReach : sketch::distanceTo(line, m_view.toSheet(pixel)) * m_view.pixelsPerUnit;
        if (distance < pickReach && m_board.selected() == DrawingBoard::Pick{stroke.id, m_which})
            return stroke.id;
        if (distance < least) {
            least = distance;
            nearest = stroke.id;
        }
    }
    return nearest;
}

StrokeKind SketchCanvas::kindToDraw() const
{
    if (m_board.isRedrawing())
        return sketch::findStroke(m_board.drawing(), m_board.selected()->stroke)->kind;
    if (m_board.tool() == SketchTool::Spine)
        return StrokeKind::Spine;
    return m_board.tool() == SketchTool::FlatBone ? StrokeKind::FlatBone : StrokeKind::Limb;
}

QString SketchCanvas::title() const
{
    const auto& spine = m_board.reading().spine;
    if (!spine)
        return {};
    if (spine->stance == Stance::Profile)
        return m_which == View::Main ? tr("In profile") : tr("From the front");
    return m_which == View::Main ? tr("From the front") : tr("From the side, facing right");
}

QString SketchCanvas::hint() const
{
    const auto& spine = m_board.reading().spine;
    if (m_board.isRedrawing())
        return tr("Draw the line that replaces the selected stroke.");
    if (m_board.tool() == SketchTool::Picture)
        return m_which == View::Main ? tr("Drag the picture into place.") : QString();
    if (m_which == View::Depth)
        return spine ? tr("Draw a stroke again here to give it depth.") : QString();
    if (!spine && m_board.tool() != SketchTool::Spine)
        return tr("The spine comes first: press W and draw it.");
    if (m_board.tool() == SketchTool::Select)
        return tr("Drag a stroke, or its end or joint. Click a label to change it.");
    if (m_board.tool() == SketchTool::Spine)
        return tr("Draw the spine: upright for a figure that faces you, or level for an animal in profile.");
    if (m_board.tool() == SketchTool::FlatBone)
        return tr("Outline the skull, the rib cage or the pelvis.");
    return spine->stance == Stance::Profile ? tr("Draw legs downward and wings upward. Each stands for a pair.")
                                            : tr("Draw arms and legs. One side is enough.");
}

} // namespace rigwright
