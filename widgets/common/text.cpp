#include "widgets/common/text.hpp"

#include "core/base/paths.hpp"

#include <QDir>
#include <QObject>

namespace rigwright {

QString toQt(std::string_view utf8)
{
    return QString::fromUtf8(QByteArrayView(utf8));
}

QString fromPath(const std::filesystem::path& path)
{
    return QDir::toNativeSeparators(toQt(toUtf8(path)));
}

std::filesystem::path toPath(const QString& text)
{
    return pathFromUtf8(text.toStdString());
}

QString sentence(const Diagnostic& diagnostic)
{
    Diagnostic brief = diagnostic;
    brief.file = brief.file.filename();
    QString text = toQt(describe(brief)) + '.';
    if (brief.file.empty())
        text[0] = text[0].toUpper();
    return text;
}

QString describe(const Assessment& assessment)
{
    return QObject::tr("%1% sure: %2.")
        .arg(QString::number(qRound(100 * assessment.confidence)), toQt(assessment.reason));
}

QString literalToolTip(const QString& text)
{
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString literalCaption(QString text)
{
    return text.replace('&', "&&").replace('\t', ' ');
}

QString titleOf(NodeType type)
{
    return QStringList{QObject::tr("Pelvis"), QObject::tr("Spine"), QObject::tr("Limb"), QObject::tr("Effector")}.at(
        static_cast<int>(type));
}

QString titleOf(LimbKind kind)
{
    return QStringList{QObject::tr("Leg"),  QObject::tr("Arm"),  QObject::tr("Wing"),
                       QObject::tr("Head"), QObject::tr("Tail"), QObject::tr("Other")}
        .at(static_cast<int>(kind));
}

QString titleOf(Side side)
{
    return QStringList{QObject::tr("Centre"), QObject::tr("Left"), QObject::tr("Right")}.at(static_cast<int>(side));
}

QString titleOf(ChainRole role)
{
    return role == ChainRole::Auxiliary ? QObject::tr("Auxiliary") : QObject::tr("Extension");
}

QString titleOf(BoneState state)
{
    return QStringList{
        QObject::tr("Unmapped"),          QObject::tr("Pelvis"),         QObject::tr("Spine"),
        QObject::tr("Limb auxiliary"),    QObject::tr("Limb extension"), QObject::tr("Effector auxiliary"),
        QObject::tr("Effector extension")}
        .at(static_cast<int>(state));
}

QString titleOf(const Pin& pin)
{
    if (pin.role != PinRole::Limb)
        return pin.role == PinRole::Pelvis ? QObject::tr("Pelvis") : QObject::tr("Ignored");
    if (pin.side == Side::Centre)
        return titleOf(pin.kind);
    return titleOf(pin.side) + ' ' + titleOf(pin.kind).toLower();
}

} // namespace rigwright
