#pragma once

#include "widgets/sketch/sheet_view.hpp"

#include <QFontMetricsF>

namespace rigwright {

class DrawingBoard;

/// One word of the label beside a stroke, which says how it was read.
struct LabelWord {
    /// What a click on it changes.
    enum class Aspect { Nothing, Side, LimbKind, FlatBone, Direction };

    StrokeId stroke{};
    Aspect aspect = Aspect::Nothing;
    QString text;
    QRectF box;
};

/// "Left arm", "Paired leg", "Rib cage".
[[nodiscard]] QString titleOf(const DrawingBoard& board, const Stroke& stroke);
[[nodiscard]] QString titleOf(FlatBone part);
[[nodiscard]] QString titleOf(Side side, Stance stance);

/// The labels of the main view, placed where they cover the least of the strokes and of each other.
[[nodiscard]] std::vector<LabelWord> layOutLabels(const DrawingBoard& board, const SheetView& view,
                                                  const QFontMetricsF& font);

/// Gives the word's aspect its next value.
void advance(DrawingBoard& board, const LabelWord& word);

} // namespace rigwright
