#include "widgets/sketch/stroke_labels.hpp"

#include "widgets/common/text.hpp"
#include "widgets/sketch/drawing_board.hpp"

#include <algorithm>

namespace rigwright {
namespace {

using Aspect = LabelWord::Aspect;

constexpr double wordPadding = 5;
constexpr double labelGap = 7; ///< From the stroke, in pixels.

std::vector<LabelWord> wordsOf(const DrawingBoard& board, const Stroke& stroke)
{
    const sketch::Reading& reading = board.reading();
    if (reading.whyUnused(stroke.id))
        return {{stroke.id, Aspect::Nothing, DrawingBoard::tr("Not used")}};
    if (const sketch::LimbReading* limb = reading.limb(stroke.id))
        return {{stroke.id, Aspect::Side, titleOf(limb->side, reading.spine->stance)},
                {stroke.id, Aspect::LimbKind, titleOf(limb->kind).toLower()}};
    if (const sketch::OutlineReading* outline = reading.outline(stroke.id))
        return {{stroke.id, Aspect::FlatBone, titleOf(outline->part)}};
    if (!reading.spine->level)
        return {{stroke.id, Aspect::Nothing, DrawingBoard::tr("Spine")}};
    return {{stroke.id, Aspect::Direction,
             reading.spine->facing() > 0 ? DrawingBoard::tr("Spine, facing right")
                                         : DrawingBoard::tr("Spine, facing left")}};
}

/// Beside the stroke at several places, the best first.
std::vector<QRectF> placesBeside(const Polyline& line, const SheetView& view, QSizeF size)
{
    std::vector<QRectF> places;
    for (const double share : {0.55, 0.75, 0.35, 0.95, 0.15}) {
        const QPointF at = view.toPixel(sketch::pointAt(line, share));
        const double outward = at.x() < view.size.width() / 2 - 1 ? -1 : 1;
        const QPointF reach(size.width() / 2 + labelGap, size.height() / 2 + labelGap);
        for (const QPointF offset :
             {QPointF(outward * reach.x(), 0), QPointF(-outward * reach.x(), 0), QPointF(0, -reach.y()),
              QPointF(0, reach.y()), QPointF(outward * reach.x(), -reach.y())}) {
            places.emplace_back(QPointF(), size);
            places.back().moveCenter(at + offset);
        }
    }
    return places;
}

template <class Enum>
Enum after(Enum value)
{
    return static_cast<Enum>((toSize(value) + 1) % enumNames<Enum>.size());
}

} // namespace

QString titleOf(const DrawingBoard& board, const Stroke& stroke)
{
    QStringList parts;
    for (const LabelWord& word : wordsOf(board, stroke))
        parts << word.text;
    return parts.join(' ');
}

QString titleOf(FlatBone part)
{
    return std::array{DrawingBoard::tr("Pelvis"), DrawingBoard::tr("Rib cage"), DrawingBoard::tr("Skull")}.at(
        toSize(part));
}

QString titleOf(Side side, Stance stance)
{
    if (side == Side::Centre)
        return DrawingBoard::tr("Single");
    return stance == Stance::Profile ? DrawingBoard::tr("Paired") : titleOf(side);
}

std::vector<LabelWord> layOutLabels(const DrawingBoard& board, const SheetView& view, const QFontMetricsF& font)
{
    constexpr int samples = 24;
    QPolygonF ink;
    for (const Stroke& stroke : board.drawing().strokes)
        for (int sample = 0; sample <= samples; ++sample)
            ink << view.toPixel(sketch::pointAt(stroke.points, static_cast<double>(sample) / samples));

    std::vector<LabelWord> placed;
    const auto clutter = [&](const QRectF& box) {
        const QRectF room = box.adjusted(-2, -2, 2, 2);
        return std::ranges::count_if(ink, [&](QPointF point) { return room.contains(point); }) +
               20 * std::ranges::count_if(placed, [&](const LabelWord& word) { return room.intersects(word.box); }) +
               (QRectF({}, view.size).contains(box) ? 0 : 50);
    };
    for (const Stroke& stroke : board.drawing().strokes) {
        std::vector<LabelWord> label = wordsOf(board, stroke);
        double width = 0;
        for (LabelWord& word : label) {
            word.box = {width, 0, font.horizontalAdvance(word.text) + 2 * wordPadding, font.height() + 4};
            width = word.box.right();
        }
        const QRectF place =
            std::ranges::min(placesBeside(stroke.points, view, {width, font.height() + 4}), {}, clutter);
        for (LabelWord& word : label) {
            word.box.translate(place.topLeft());
            placed.push_back(word);
        }
    }
    return placed;
}

void advance(DrawingBoard& board, const LabelWord& word)
{
    const sketch::Reading reading = board.reading();
    const sketch::LimbReading* limb = reading.limb(word.stroke);
    if (word.aspect == Aspect::Side) {
        const bool paired = reading.spine->stance == Stance::Profile && limb->side != Side::Centre;
        const Side side = paired ? Side::Centre : after(limb->side);
        board.edit(DrawingBoard::tr("Change Side"),
                   [&](Sketch& edited) { return sketch::chooseSide(edited, word.stroke, side); });
    } else if (word.aspect == Aspect::LimbKind) {
        board.edit(DrawingBoard::tr("Change Kind of Limb"),
                   [&](Sketch& edited) { return sketch::chooseLimbKind(edited, word.stroke, after(limb->kind)); });
    } else if (word.aspect == Aspect::FlatBone) {
        const FlatBone part = after(reading.outline(word.stroke)->part);
        board.edit(DrawingBoard::tr("Change Flat Bone"),
                   [&](Sketch& edited) { return sketch::chooseFlatBone(edited, word.stroke, part); });
    } else if (word.aspect == Aspect::Direction) {
        board.edit(DrawingBoard::tr("Flip Spine"), sketch::flipSpine);
    }
}

} // namespace rigwright
