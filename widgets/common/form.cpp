#include "widgets/common/form.hpp"

#include "widgets/common/controls.hpp"

#include <algorithm>

namespace rigwright {

Form::Form(Labels labels) : m_labels(labels)
{
    setContentsMargins(0, 0, 0, 0);
    setHorizontalSpacing(6);
    setVerticalSpacing(4);
    setColumnStretch(1, 1);
}

void Form::addRow(const QString& label, QWidget* field)
{
    QLabel* caption = label.isEmpty() ? nullptr : plainLabel(label);
    if (caption != nullptr)
        caption->setBuddy(field);
    addRow(caption, field);
}

void Form::addRow(QWidget* label, QWidget* field)
{
    m_rows.push_back({label, field});
    if (m_labels == Labels::Above) {
        if (label != nullptr)
            addWidget(label, takeLine(), 0, 1, 2);
        addWidget(field, takeLine(), 0, 1, 2);
        return;
    }
    const int line = takeLine();
    if (label != nullptr)
        addWidget(label, line, 0);
    addWidget(field, line, 1);
}

void Form::addRow(QWidget* field)
{
    addWidget(field, takeLine(), 0, 1, 2);
}

QWidget* Form::addRow(const QString& label, QLayout* parts)
{
    QWidget* field = holding(parts);
    if (const QLayoutItem* first = parts->itemAt(0))
        field->setFocusProxy(first->widget()); // For the label's mnemonic.
    addRow(label, field);
    return field;
}

QWidget* Form::addRow(QLayout* parts)
{
    QWidget* field = holding(parts);
    addRow(field);
    return field;
}

void Form::setRowVisible(QWidget* field, bool visible)
{
    if (QWidget* label = labelOf(field))
        label->setVisible(visible);
    field->setVisible(visible);
}

void Form::setLabel(const QWidget* field, const QString& text)
{
    qobject_cast<QLabel*>(labelOf(field))->setText(text);
}

QWidget* Form::labelOf(const QWidget* field) const
{
    const auto found = std::ranges::find(m_rows, field, &Row::field);
    return found == m_rows.end() ? nullptr : found->label;
}

int Form::takeLine()
{
    setRowStretch(m_lines, 0);
    setRowStretch(m_lines + 1, 1);
    return m_lines++;
}

QWidget* holding(QLayout* parts)
{
    auto* widget = new QWidget;
    widget->setLayout(parts);
    return widget;
}

} // namespace rigwright
