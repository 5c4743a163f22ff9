#pragma once

#include <QStringList>

#include <vector>

/// Cells as spreadsheets pass them through the clipboard: tabs between cells, and a line for each row.
namespace rigwright {

using CellBlock = std::vector<QStringList>;

[[nodiscard]] inline QString toClipboardText(const CellBlock& block)
{
    QString text;
    for (const QStringList& row : block)
        text += row.join('\t') + '\n';
    return text;
}

[[nodiscard]] inline CellBlock fromClipboardText(QString text)
{
    CellBlock block;
    if (text.isEmpty())
        return block;
    text.replace("\r\n", "\n").replace('\r', '\n');
    if (text.endsWith('\n'))
        text.chop(1);
    for (const QString& line : text.split('\n'))
        block.push_back(line.split('\t'));
    return block;
}

/// A name that a spreadsheet will not take for a formula, or for the start of a quoted cell.
[[nodiscard]] inline QString asLiteralCell(const QString& name)
{
    return !name.isEmpty() && QStringView(u"=+-@\"").contains(name.front()) ? '\'' + name : name;
}

} // namespace rigwright
