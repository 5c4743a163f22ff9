#include "widgets/common/panel.hpp"

namespace rigwright {

Panel::Panel(Document& document, QWidget* parent) : QWidget(parent), m_document(document)
{
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &Panel::refresh);
    connect(&document, &Document::changed, this, &Panel::requestRefresh);
    connect(&document, &Document::selectionChanged, this, &Panel::requestRefresh);
}

void Panel::requestRefresh()
{
    if (isVisible())
        m_soon.start();
}

void Panel::showEvent(QShowEvent* event)
{
    refresh();
    QWidget::showEvent(event);
}

} // namespace rigwright
