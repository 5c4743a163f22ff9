#pragma once

#include <QGridLayout>

#include <vector>

class QLabel;

namespace rigwright {

/// Rows of labelled fields, any of which can be hidden. It stands in for QFormLayout, which in Qt 6.4 gives rows no
/// height, and can crash, once one is hidden beside a label that wraps.
class Form : public QGridLayout {
public:
    enum class Labels { Beside, Above };

    explicit Form(Labels labels = Labels::Beside);

    /// With an empty label, the field lines up with the other fields.
    void addRow(const QString& label, QWidget* field);
    void addRow(QWidget* label, QWidget* field);
    /// A field of its own takes the whole width.
    void addRow(QWidget* field);
    /// These return the widget that holds the layout, which is the row's field.
    QWidget* addRow(const QString& label, QLayout* parts);
    QWidget* addRow(QLayout* parts);

    void setRowVisible(QWidget* field, bool visible);
    void setLabel(const QWidget* field, const QString& text);

    /// The stretch that keeps the rows at the top is no reason to take room from a neighbour.
    [[nodiscard]] Qt::Orientations expandingDirections() const override { return Qt::Horizontal; }

private:
    struct Row {
        QWidget* label;
        QWidget* field;
    };

    [[nodiscard]] QWidget* labelOf(const QWidget* field) const;
    int takeLine();

    Labels m_labels;
    std::vector<Row> m_rows;
    int m_lines = 0;
};

/// A widget with this layout.
[[nodiscard]] QWidget* holding(QLayout* parts);

} // namespace rigwright
