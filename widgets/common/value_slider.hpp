#pragma once

#include "core/base/diagnostic.hpp"
#include "widgets/common/controls.hpp"

class QSlider;

namespace rigwright {

struct Character;
class Document;

/// A number with a slider beside it.
class ValueSlider : public QWidget {
    Q_OBJECT

public:
    explicit ValueSlider(const NumberSpec& spec, QWidget* parent = nullptr);

    [[nodiscard]] double value() const { return m_box->value(); }
    /// Sends no signal.
    void display(double value);

    /// Makes it edit the document. A drag is seen as it goes and is one undo step, and Escape abandons it.
    void bind(Document& document, const QString& label, const std::function<Status(Character&, double)>& change) const;

    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    /// At each step of a drag.
    void slid(double value);
    /// At the end of a drag, or when a value is typed or stepped to.
    void chosen(double value);
    void abandoned();

private:
    void followSlider(int ticks);

    QSlider* m_slider;
    QDoubleSpinBox* m_box;
    double m_ticksPerUnit;
    bool m_abandoning = false; ///< From Escape until the button is let go.
};

} // namespace rigwright
