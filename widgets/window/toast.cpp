#include "widgets/window/toast.hpp"

#include <QStyle>

namespace rigwright {

Toast::Toast(QWidget* parent) : QLabel(parent)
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
    const QSize room = parentWidget()->size();
    const int wide = std::min(fontMetrics().horizontalAdvance(text) + 48, room.width() / 2);
    const int high = heightForWidth(wide);
    setGeometry((room.width() - wide) / 2, room.height() - high - 44, wide, high);
    show();
    raise();
    m_timer.start(2500ms + 45ms * text.size());
}

} // namespace rigwright
