#include "core/base/progress.hpp"

#include <algorithm>

namespace rigwright {

Progress::Progress(Listener listener, std::stop_token stop) : m_listener(std::move(listener)), m_stop(std::move(stop))
{
}

void Progress::report(double share) const
{
    if (m_listener)
        m_listener(std::clamp(share, 0.0, 1.0));
}

Progress Progress::step(double from, double to) const
{
    return {[whole = *this, from, to](double share) { whole.report(from + share * (to - from)); }, m_stop};
}

} // namespace rigwright
