#include "widgets/map/node_item.hpp"

#include "core/mapping/layout.hpp"
#include "core/mapping/rules.hpp"
#include "render/bone_display.hpp"
#include "widgets/common/icons.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/document/document.hpp"

#include <QApplication>
#include <QPainter>
#include <QPalette>

namespace rigwright {
namespace {

constexpr double headerHeight = 21;
constexpr double portRadius = 4;
constexpr double auxiliaryWidth = 30;

QFont nodeFont(int pixels, bool bold = false)
{
    QFont font = QApplication::font();
    font.setPixelSize(pixels);
    font.setWeight(bold ? QFont::DemiBold : QFont::Normal);
    font.setHintingPreference(QFont::PreferNoHinting); // Hinted text changes width as the view zooms.
    return font;
}

/// "Bip01 L UpperArm" to "Bip01 L Hand" reads "UpperArm › Hand": the words that both start with say nothing.
QString chainCaption(const Skeleton& skeleton, const Chain& chain)
{
    const QString first = toQt(skeleton[chain.first].name);
    const QString last = toQt(skeleton[chain.last].name);
    if (chain.first == chain.last)
        return first;
    const auto startsWord = [](const QString& name, qsizetype at) {
        return name[at].isLetter() && (!name[at - 1].isLetterOrNumber() || name[at].isUpper());
    };
    qsizetype skipped = 0;
    for (qsizetype at = 1; at < std::min(first.size(), last.size()) && first[at - 1] == last[at - 1]; ++at)
        if (startsWord(first, at) && startsWord(last, at))
            skipped = at;
    return first.mid(skipped) + " › " + last.mid(skipped);
}

QString describeNode(const Skeleton& skeleton, const MappingNode& node)
{
    QStringList lines{toQt(node.name)};
    for (const ChainRole role : {ChainRole::Auxiliary, ChainRole::Extension}) {
        QStringList names;
        for (const BoneIndex bone : bonesOf(skeleton, node.chain(role)))
            names << toQt(skeleton[bone].name);
        if (!names.isEmpty())
            lines << (takesAuxiliary(node.type) ? titleOf(role) + ": " : "") + names.join(", ");
    }
    if (node.assessment)
        lines << describe(*node.assessment);
    return lines.join('\n');
}

} // namespace

NodeItem::NodeItem(const Document& document, const MappingNode& node)
    : m_id(node.id),
      m_type(node.type),
      m_side(limbOf(document.character().mapping, node).side),
      m_name(toQt(node.name)),
      m_colour(colourOf(useOf(m_type, m_side)))
{
    const Skeleton& skeleton = document.character().skeleton;
    setPos(node.position.x, node.position.y);
    if (node.auxiliary)
        m_chains[toSize(ChainRole::Auxiliary)] = QObject::tr("aux");
    if (node.extension)
        m_chains[toSize(ChainRole::Extension)] = chainCaption(skeleton, *node.extension);

    QString tip = describeNode(skeleton, node);
    for (const Diagnostic& problem : document.problems()) {
        if (problem.node != node.id)
            continue;
        m_worstProblem = std::min(m_worstProblem.value_or(Severity::Warning), problem.severity);
        tip += '\n' + sentence({.cause = problem.cause});
    }
    setToolTip(literalToolTip(tip));
}

std::optional<QPointF> NodeItem::parentPort() const
{
    return m_type == NodeType::Pelvis ? std::nullopt : std::optional(mapToScene(0, nodeHeight / 2));
}

std::optional<QPointF> NodeItem::childPort() const
{
    return m_type == NodeType::Effector ? std::nullopt : std::optional(mapToScene(body().right(), nodeHeight / 2));
}

ChainRole NodeItem::roleAt(QPointF scenePosition) const
{
    const bool auxiliary = takesAuxiliary(m_type) &&
                           slot(ChainRole::Auxiliary).adjusted(-6, -2, 1, 4).contains(mapFromScene(scenePosition));
    return auxiliary ? ChainRole::Auxiliary : ChainRole::Extension;
}

void NodeItem::setChosen(bool chosen)
{
    m_chosen = chosen;
    setZValue(chosen ? 1 : 0);
    update();
}

void NodeItem::setDropRole(std::optional<ChainRole> role)
{
    if (std::exchange(m_dropRole, role) != role)
        update();
}

QRectF NodeItem::body() const
{
    return {0, 0, nodeWidth(m_type), nodeHeight};
}

QRectF NodeItem::slot(ChainRole role) const
{
    QRectF area = body().adjusted(6, headerHeight + 1, -6, -3);
    if (role == ChainRole::Auxiliary)
        area.setWidth(auxiliaryWidth);
    else if (takesAuxiliary(m_type))
        area.setLeft(area.left() + auxiliaryWidth + 3);
    return area;
}

QRectF NodeItem::boundingRect() const
{
    return body().adjusted(-2 * portRadius, -2, 2 * portRadius, 2);
}

void NodeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem*, QWidget*)
{
    const QPalette palette = QApplication::palette();
    QPen outline(m_worstProblem == Severity::Error ? errorColour() : palette.dark().color());
    if (m_chosen)
        outline = QPen(warningColour(), 2.5);
    painter->setPen(outline);
    painter->setBrush(palette.button());
    painter->drawRoundedRect(body(), 5, 5);
    paintHeader(*painter);
    if (takesAuxiliary(m_type))
        paintSlot(*painter, ChainRole::Auxiliary);
    paintSlot(*painter, ChainRole::Extension);

    painter->setPen(palette.base().color());
    painter->setBrush(m_colour);
    for (const auto& port : {parentPort(), childPort()})
        if (port)
            painter->drawEllipse(mapFromScene(*port), portRadius, portRadius);
}

void NodeItem::paintHeader(QPainter& painter) const
{
    QColor wash = m_colour;
    wash.setAlpha(m_type == NodeType::Effector ? 50 : 95);
    painter.setPen(Qt::NoPen);
    painter.setBrush(wash);
    painter.drawRoundedRect(QRectF(1, 1, body().width() - 2, headerHeight - 2), 4, 4);

    QRectF text(8, 0, body().width() - 14, headerHeight);
    if (m_worstProblem) {
        const QIcon badge =
            m_worstProblem == Severity::Error ? icon("error", errorColour()) : icon("warning", warningColour());
        text.setRight(text.right() - 16);
        badge.paint(&painter, QRectF(text.right() + 2, 3, 15, 15).toRect());
    }
    painter.setPen(QApplication::palette().text().color());
    if (m_side != Side::Centre) {
        painter.setFont(nodeFont(11));
        painter.drawText(text, Qt::AlignRight | Qt::AlignVCenter, titleOf(m_side).left(1));
        text.setRight(text.right() - 12);
    }
    painter.setFont(nodeFont(13, true));
    painter.drawText(text, Qt::AlignVCenter,
                     QFontMetricsF(painter.font()).elidedText(m_name, Qt::ElideRight, text.width()));
}

void NodeItem::paintSlot(QPainter& painter, ChainRole role) const
{
    const QPalette palette = QApplication::palette();
    const QString& caption = m_chains[toSize(role)];
    const bool empty = caption.isEmpty();
    const QColor quiet = empty && role == ChainRole::Auxiliary ? QColor(128, 132, 140, 130) : palette.mid().color();
    painter.setPen(empty ? QPen(quiet, 1, Qt::DashLine) : QPen(Qt::NoPen));
    painter.setBrush(empty ? QBrush() : palette.window());
    if (m_dropRole == role)
        painter.setBrush(palette.link());
    painter.drawRoundedRect(slot(role), 3, 3);

    const QString hint = role == ChainRole::Auxiliary ? QObject::tr("aux") : QObject::tr("drop bones");
    painter.setPen(empty ? quiet : palette.text().color());
    painter.setFont(nodeFont(11));
    painter.drawText(
        slot(role), Qt::AlignCenter,
        QFontMetricsF(painter.font()).elidedText(empty ? hint : caption, Qt::ElideMiddle, slot(role).width() - 4));
}

QPainterPath linkPath(QPointF parentPort, QPointF childPort)
{
    const QPointF pull(std::max(18.0, std::abs(childPort.x() - parentPort.x()) * 0.6), 0);
    QPainterPath path(parentPort);
    path.cubicTo(parentPort + pull, childPort - pull, childPort);
    return path;
}

} // namespace rigwright
