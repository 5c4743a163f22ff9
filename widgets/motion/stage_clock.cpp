#include "widgets/motion/stage_clock.hpp"

#include "widgets/document/stage.hpp"

namespace rigwright {

StageClock::StageClock(Stage& stage) : QObject(&stage)
{
    release();
}

StageClock& StageClock::of(Stage& stage)
{
    auto* clock = stage.findChild<StageClock*>();
    return clock != nullptr ? *clock : *new StageClock(stage);
}

double StageClock::seconds() const
{
    return m_seconds + (m_sinceRelease.isValid() ? static_cast<double>(m_sinceRelease.elapsed()) / 1000 : 0);
}

void StageClock::step(double seconds)
{
    m_seconds = this->seconds() + seconds;
    m_sinceRelease.invalidate();
}

void StageClock::release()
{
    if (!m_sinceRelease.isValid())
        m_sinceRelease.start();
}

} // namespace rigwright
