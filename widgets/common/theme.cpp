#include "widgets/common/theme.hpp"

#include "render/scene.hpp"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QPainterPath>
#include <QPalette>
#include <QProxyStyle>
#include <QSettings>
#include <QStyleOption>
#include <QToolTip>
#include <QWidget>

namespace rigwright {
namespace {

struct Tones {
    QRgb window;
    QRgb base;
    QRgb raised;
    QRgb hover;
    QRgb line;
    QRgb text;
    QRgb quietText;
    QRgb selection;
    QRgb accent;
};

constexpr Tones darkTones{0x2A2D33, 0x1F2126, 0x383C44, 0x454A54, 0x16181B, 0xDFE2E7, 0x959BA6, 0x35527A, 0x3673C4};
constexpr Tones lightTones{0xECEEF1, 0xFAFBFC, 0xFFFFFF, 0xD9DDE3, 0xBFC4CC, 0x1F2328, 0x666D78, 0xC4DAF6, 0x2D6CC4};

bool isDark()
{
    return QApplication::palette().window().color().lightness() < 128;
}

/// Fusion outlines a check box in a shade of the window's colour, which cannot be seen in a dark theme.
class HouseStyle : public QProxyStyle {
public:
    HouseStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox && element != PE_IndicatorRadioButton)
            return;
        const QRectF box = QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5);
        const double corner = element == PE_IndicatorRadioButton ? box.width() / 2 : 1;
        QPainterPath outline;
        outline.addRoundedRect(box, corner, corner);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->strokePath(outline, QApplication::palette().mid().color());
        painter->restore();
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        return metric == PM_ListViewIconSize ? 16 : QProxyStyle::pixelMetric(metric, option, widget);
    }
};

QPalette paletteOf(const Tones& tones)
{
    QPalette palette{QColor(tones.raised), QColor(tones.window)};
    const auto set = [&](QRgb colour, std::initializer_list<QPalette::ColorRole> roles) {
        for (const QPalette::ColorRole role : roles)
            palette.setColor(role, colour);
    };
    set(tones.base, {QPalette::Base, QPalette::ToolTipBase});
    set(tones.window, {QPalette::AlternateBase});
    set(tones.hover, {QPalette::Midlight});
    set(tones.line, {QPalette::Dark});
    set(tones.quietText, {QPalette::PlaceholderText, QPalette::Mid});
    set(tones.selection, {QPalette::Highlight});
    set(tones.accent, {QPalette::Link});
    set(tones.text,
        {QPalette::Text, QPalette::WindowText, QPalette::ButtonText, QPalette::ToolTipText, QPalette::HighlightedText});
    QColor faded(tones.quietText);
    faded.setAlpha(170);
    for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, faded);
    return palette;
}

} // namespace

void styleWindow(QWidget& window)
{
    if (QFile sheet(":/theme.qss"); sheet.open(QIODevice::ReadOnly))
        window.setStyleSheet(QString::fromUtf8(sheet.readAll()));
}

void applyTheme(Theme theme)
{
    const QPalette palette = paletteOf(theme == Theme::Dark ? darkTones : lightTones);
    QWidgetList windows = QApplication::topLevelWidgets();
    windows.removeIf([](const QWidget* window) { return window->styleSheet().isEmpty(); });
    for (QWidget* window : windows)
        window->setStyleSheet({}); // A sheet keeps the palette that it was set under.
    QApplication::setStyle(new HouseStyle);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    for (QWidget* window : windows)
        styleWindow(*window);
    QSettings().setValue("theme", theme == Theme::Dark ? "dark" : "light");
}

Theme savedTheme()
{
    return QSettings().value("theme") == "light" ? Theme::Light : Theme::Dark;
}

Backdrop themeBackdrop()
{
    if (isDark())
        return {.top = 0x3B4049, .bottom = 0x23262B, .ground = 0x4B4E54, .ink = 0xE6E9EE};
    return {.top = 0xF3F5F8, .bottom = 0xD3D8E0, .ground = 0xBDC0C5, .ink = 0x1F2328};
}

QColor errorColour()
{
    return isDark() ? 0xFF7B72 : 0xC62F28;
}

QColor warningColour()
{
    return isDark() ? 0xE8B339 : 0xA36A00;
}

QColor successColour()
{
    return isDark() ? 0x63C77A : 0x23803B;
}

} // namespace rigwright
