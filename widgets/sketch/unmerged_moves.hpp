#pragma once

#include <QCoreApplication>

namespace rigwright {

/// While one exists, every move of the mouse is delivered. Qt otherwise merges those that queue up behind slow work,
/// which suits a drag but cuts the corners of a drawn line.
class UnmergedMoves {
public:
    UnmergedMoves() { QCoreApplication::setAttribute(merging, false); }
    ~UnmergedMoves() { QCoreApplication::setAttribute(merging, m_wereMerged); }
    Q_DISABLE_COPY_MOVE(UnmergedMoves)

private:
    static constexpr Qt::ApplicationAttribute merging = Qt::AA_CompressHighFrequencyEvents;

    bool m_wereMerged = QCoreApplication::testAttribute(merging);
};

} // namespace rigwright
