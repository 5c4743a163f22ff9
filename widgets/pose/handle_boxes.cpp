#include "widgets/pose/handle_boxes.hpp"

#include "widgets/common/controls.hpp"

#include <QCheckBox>
#include <QGridLayout>

namespace rigwright {

HandleBoxes::HandleBoxes(const QString& name)
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->addWidget(headingLabel(tr("Handles")), 0, 0, 1, 4);
    const auto addRow = [&](const QString& key, const QString& title, FreeAxes Handles::*axes) {
        const int line = grid->rowCount();
        Row& added = m_rows.emplace_back(Row{axes, new QCheckBox(title)});
        added.shown->setObjectName(name + key);
        added.shown->setToolTip(tr("Show this handle in the viewport."));
        grid->addWidget(added.shown, line, 0);
        connect(added.shown, &QCheckBox::clicked, this, [this, axes](bool on) {
            (m_shown.*axes).fill(on);
            emit chosen(m_shown);
        });
        for (int axis = 0; axis < 3; ++axis) {
            auto* box = added.free.at(axis) = new QCheckBox(QChar('X' + axis));
            box->setObjectName(name + key + box->text());
            box->setToolTip(tr("Untick it to lock this axis against dragging."));
            grid->addWidget(box, line, 1 + axis);
            connect(box, &QCheckBox::clicked, this, [this, axes, axis](bool on) {
                (m_shown.*axes).at(axis) = on;
                emit chosen(m_shown);
            });
        }
    };
    addRow("Move", tr("Move"), &Handles::move);
    addRow("Turn", tr("Turn"), &Handles::turn);
    addRow("Scale", tr("Scale"), &Handles::scale);
}

void HandleBoxes::display(const Handles& handles)
{
    m_shown = handles;
    for (const auto& [axes, shown, free] : m_rows) {
        shown->setChecked(handles.*axes != FreeAxes());
        for (std::size_t axis = 0; axis < 3; ++axis)
            free.at(axis)->setChecked((handles.*axes).at(axis));
    }
}

} // namespace rigwright
