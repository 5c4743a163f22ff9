#include "widgets/common/value_slider.hpp"

#include "widgets/document/document.hpp"

#include <QKeyEvent>
#include <QSlider>

#include <cmath>

namespace rigwright {

ValueSlider::ValueSlider(const NumberSpec& spec, QWidget* parent)
    : QWidget(parent),
      m_slider(new QSlider(Qt::Horizontal)),
      m_box(numberBox(spec)),
      m_ticksPerUnit(std::pow(10, spec.decimals))
{
    m_slider->setObjectName(spec.name + "Slider");
    m_slider->setRange(qRound(spec.least * m_ticksPerUnit), qRound(spec.most * m_ticksPerUnit));
    m_slider->setPageStep((m_slider->maximum() - m_slider->minimum()) / 10);
    m_slider->setFocusPolicy(Qt::StrongFocus);
    m_slider->installEventFilter(this);
    m_box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_box->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed); // A layout gives no room to a width that it ignores.
    m_box->setFixedWidth(fontMetrics().horizontalAdvance("-180°") + 16);
    setLayout(row({m_slider, m_box}));
    setFocusProxy(m_box);

    connect(m_slider, &QSlider::valueChanged, this, &ValueSlider::followSlider);
    connect(m_slider, &QSlider::sliderReleased, this, [this] {
        if (std::exchange(m_abandoning, false))
            emit abandoned();
        else
            emit chosen(value());
    });
    connect(m_box, &QDoubleSpinBox::valueChanged, this, [this](double typed) {
        display(typed);
        emit chosen(typed);
    });
}

void ValueSlider::display(double value)
{
    const QSignalBlocker quiet(m_slider);
    showValue(m_box, value);
    m_slider->setValue(qRound(value * m_ticksPerUnit));
}

void ValueSlider::bind(Document& document, const QString& label,
                       const std::function<Status(Character&, double)>& change) const
{
    const auto editTo = [change](double value) {
        return [change, value](Character& character) { return change(character, value); };
    };
    connect(this, &ValueSlider::slid, &document,
            [&document, editTo](double value) { document.preview(editTo(value)); });
    connect(this, &ValueSlider::chosen, &document,
            [&document, editTo, label](double value) { document.edit(label, editTo(value)); });
    connect(this, &ValueSlider::abandoned, &document, [&document] {
        document.abandonPreview();
        emit document.changed(); // Which puts the slider back.
    });
}

void ValueSlider::followSlider(int ticks)
{
    if (m_abandoning)
        return;
    showValue(m_box, ticks / m_ticksPerUnit);
    if (m_slider->isSliderDown())
        emit slid(value());
    else
        emit chosen(value());
}

bool ValueSlider::eventFilter(QObject* watched, QEvent* event)
{
    if (const auto* key = dynamic_cast<QKeyEvent*>(event);
        key && key->key() == Qt::Key_Escape && m_slider->isSliderDown()) {
        m_abandoning = true;
        emit abandoned();
        return true;
    }
    if (event->type() == QEvent::Wheel && !m_slider->hasFocus()) {
        event->ignore(); // It scrolls the panel.
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

} // namespace rigwright
