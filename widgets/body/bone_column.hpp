#pragma once

#include "core/base/diagnostic.hpp"
#include "core/character/character.hpp"

#include <QStringList>
#include <QVariant>

#include <functional>

namespace rigwright {

enum class CellKind {
    Text,   ///< A string.
    Toggle, ///< A bool.
    Number, ///< A double.
    Choice, ///< An int: the place among `Column::choices`.
    Colour, ///< An int: 0xRRGGBB, or `noColour`.
};
inline constexpr int noColour = -1;

/// One property of a bone, as a table shows and edits it.
struct Column {
    QString title; ///< May break over two lines.
    QString tip;
    CellKind kind = CellKind::Number;
    double least = 0;
    double most = 1;
    QString unit;
    QStringList choices;
    std::function<QVariant(const Character&, BoneIndex)> get;
    std::function<Status(Character&, BoneIndex, const QVariant&)> set; ///< Unset, it cannot be edited.
    std::function<bool(const Character&, BoneIndex)> enabled;          ///< Unset, always.
    std::function<QString(const Character&, BoneIndex)> warning;       ///< Unset or empty, there is none.

    /// On one line.
    [[nodiscard]] QString name() const { return title.simplified(); }
    /// As a cell shows it.
    [[nodiscard]] QString shortText(const QVariant& value) const;
    /// As a spreadsheet takes it, and as `parse` reads it.
    [[nodiscard]] QString fullText(const QVariant& value) const;
    /// A refusal says what is allowed.
    [[nodiscard]] Result<QVariant> parse(const QString& text) const;
};

} // namespace rigwright
