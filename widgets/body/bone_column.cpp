#include "widgets/body/bone_column.hpp"

#include <QColor>
#include <QLocale>
#include <QObject>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace rigwright {
namespace {

QLocale withoutGroups(QLocale locale)
{
    locale.setNumberOptions(QLocale::OmitGroupSeparator | QLocale::RejectGroupSeparator);
    return locale;
}

/// With the user's own decimal mark, or a point.
std::optional<double> toNumber(const QString& text)
{
    for (const QLocale& locale : {QLocale(), QLocale::c()}) {
        bool read = false;
        if (const double number = withoutGroups(locale).toDouble(text, &read); read)
            return number;
    }
    return std::nullopt;
}

std::optional<int> toRgb(const QString& text)
{
    static const QRegularExpression triple(R"(^(\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3})$)");
    if (text.isEmpty())
        return noColour;
    const QRegularExpressionMatch parts = triple.match(text);
    const auto part = [&](int number) { return parts.captured(number).toInt(); };
    if (parts.hasMatch() && std::max({part(1), part(2), part(3)}) > 255)
        return std::nullopt;
    const QColor colour = parts.hasMatch() ? QColor(part(1), part(2), part(3)) : QColor::fromString(text);
    return colour.isValid() ? std::optional(static_cast<int>(colour.rgb() & RGB_MASK)) : std::nullopt;
}

} // namespace

QString Column::shortText(const QVariant& value) const
{
    if (kind == CellKind::Toggle || kind == CellKind::Colour)
        return {};
    if (kind != CellKind::Number)
        return fullText(value);
    // Three digits, or as many as fit in four decimals.
    const double size = std::abs(value.toDouble());
    const double rounded = size < 0.01 ? std::round(value.toDouble() * 1e4) / 1e4 + 0.0 : value.toDouble();
    return withoutGroups({}).toString(rounded, size >= 100 ? 'f' : 'g', size >= 100 ? 0 : 3);
}

QString Column::fullText(const QVariant& value) const
{
    switch (kind) {
    case CellKind::Toggle:
        return value.toBool() ? "TRUE" : "FALSE";
    case CellKind::Number:
        return withoutGroups({}).toString(value.toDouble(), 'g', 10);
    case CellKind::Choice:
        return choices.value(value.toInt());
    case CellKind::Colour:
        return value.toInt() == noColour ? QString() : QColor(value.toUInt()).name();
    case CellKind::Text:
        break;
    }
    return value.toString();
}

Result<QVariant> Column::parse(const QString& text) const
{
    const QString word = text.trimmed();
    QString allowed;
    if (kind == CellKind::Toggle) {
        const QStringList answers{"false", "true", "0", "1", "no", "yes", "off", "on"};
        if (const auto place = answers.indexOf(word.toLower()); place >= 0)
            return QVariant(place % 2 == 1);
        allowed = QObject::tr("TRUE or FALSE");
    } else if (kind == CellKind::Number) {
        if (const auto number = toNumber(word); number && *number >= least && *number <= most)
            return QVariant(*number);
        allowed = QObject::tr("from %1 to %2 %3").arg(fullText(least), fullText(most), unit).trimmed();
    } else if (kind == CellKind::Choice) {
        for (int place = 0; place < choices.size(); ++place)
            if (choices[place].compare(word, Qt::CaseInsensitive) == 0)
                return QVariant(place);
        allowed = QObject::tr("one of %1").arg(choices.join(", "));
    } else if (kind == CellKind::Colour) {
        if (const auto rgb = toRgb(word))
            return QVariant(*rgb);
        allowed = QObject::tr("like #ff8000, or three numbers from 0 to 255");
    } else {
        return QVariant(text);
    }
    return refusal(QObject::tr("%1 must be %2, not '%3'").arg(name(), allowed, word.left(40)).toStdString());
}

} // namespace rigwright
