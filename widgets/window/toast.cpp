#include "widgets/window/toast.hpp"

#include <QEvent>
#include <QStyle>

namespace rigwright {

Toast::Toast(QWidget& anchor, QWidget* parent) : QLabel(parent), m_anchor(anchor)
{
    setProperty("role", "toast");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    anchor.installEventFilter(this);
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
    place();
    show();
    raise();
    m_timer.start(2500ms + 45ms * text.size());
}

bool Toast::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize && isVisible())
        place();
    return false;
}

void Toast::place()
{
    constexpr int margin = 16;
    const QRect room(m_anchor.mapTo(parentWidget(), QPoint()), m_anchor.size());
    const int wide =
        std::min(fontMetrics().horizontalAdvance(text()) + 48, std::clamp(room.width() - 2 * margin, 280, 680));
    const int high = heightForWidth(wide);
    setGeometry(room.center().x() - wide / 2, std::max(room.bottom() - high - 3 * margin, room.top()), wide, high);
}

} // namespace rigwright
