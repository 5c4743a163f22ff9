#include "widgets/common/icons.hpp"

#include "render/bone_display.hpp"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace rigwright {
namespace {

/// Picks the colour each time it draws, so that icons follow a change of theme.
class TintedIcon : public QIconEngine {
public:
    TintedIcon(QString name, std::optional<QColor> colour) : m_name(std::move(name)), m_colour(colour) {}

    QIconEngine* clone() const override { return new TintedIcon(m_name, m_colour); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        const double zoom = painter->device()->devicePixelRatio() * painter->transform().m11();
        painter->drawPixmap(rect, pixmap(rect.size() * zoom, mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override
    {
        const QColor colour = m_colour.value_or(QApplication::palette().text().color());
        const bool disabled = mode == QIcon::Disabled;
        const int side = std::min(size.width(), size.height());
        const QString key =
            QStringList{m_name, colour.name(), QString::number(side), disabled ? "off" : "on"}.join(' ');
        QPixmap drawn;
        if (side <= 0 || QPixmapCache::find(key, &drawn))
            return drawn;

        drawn = QPixmap(side, side);
        drawn.fill(Qt::transparent);
        if (QFile file(":/icons/" + m_name + ".svg"); file.open(QIODevice::ReadOnly)) {
            QPainter painter(&drawn);
            painter.setOpacity(disabled ? 0.35 : 1);
            QSvgRenderer(file.readAll().replace("currentColor", colour.name().toUtf8())).render(&painter);
        }
        QPixmapCache::insert(key, drawn);
        return drawn;
    }

private:
    QString m_name;
    std::optional<QColor> m_colour;
};

} // namespace

QIcon icon(const QString& name, std::optional<QColor> colour)
{
    return QIcon(new TintedIcon(name, colour));
}

QIcon iconOf(const BoneUse& use)
{
    constexpr std::array names{
        "unmapped", "pelvis", "spine", "limb-auxiliary", "limb-extension", "effector-auxiliary", "effector-extension"};
    return icon(QString("bone-") + names.at(toSize(use.state)), colourOf(use));
}

BoneUse useOf(NodeType type, Side side)
{
    constexpr std::array states{BoneState::Pelvis, BoneState::Spine, BoneState::LimbExtension,
                                BoneState::EffectorExtension};
    return {.state = states.at(toSize(type)), .side = side};
}

} // namespace rigwright
