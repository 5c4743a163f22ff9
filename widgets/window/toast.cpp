#include "widgets/window/toast.hpp"

#include <QStyle>

namespace rigwright {

Toast::Toast(const QWidget& anchor, QWidget* parent) : QLabel(parent), m_anchor(anchor)
{
    setProperty("role", "toast");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &QWidget::hide);
}

void Toast::announce(const QString& text, bool refusal)
{
    using namespace std::chrono_literals;
    setText(text);
    setProperty("refusal", refusal);
    style()->unpolish(this);
    style()->polish(this);
    const QRect room(m_anchor.mapTo(parentWidget(), QPoint()), m_anchor.size());
    const int wide = std::min(fontMetrics().horizontalAdvance(text) + 48, room.width() / 2);
    const int high = heightForWidth(wide);
    setGeometry((room.width() - wide) / 2, room.bottom() - high - 44, wide, high);
    show();
    raise();
    m_timer.start(2500ms + 45ms * text.size());
}

} // namespace rigwright
