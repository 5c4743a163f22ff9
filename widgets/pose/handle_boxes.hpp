#pragma once

#include "core/character/handles.hpp"

#include <QWidget>

class QCheckBox;

namespace rigwright {

/// A row for each of the move, turn and scale handles: whether it shows, and along which axes.
class HandleBoxes : public QWidget {
    Q_OBJECT

public:
    /// Its boxes are named after it, as in "boneTurnX".
    explicit HandleBoxes(const QString& name);
    void display(const Handles& handles);

signals:
    void chosen(const rigwright::Handles& handles);

private:
    struct Row {
        FreeAxes Handles::*axes;
        QCheckBox* shown;
        std::array<QCheckBox*, 3> free;
    };

    std::vector<Row> m_rows;
    Handles m_shown;
};

} // namespace rigwright
