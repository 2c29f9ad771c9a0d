package dev.chartermcp.catalogues.ignitionrag;

import dev.chartermcp.spi.ToolContext;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** For tools that answer with what they have rather than time out. */
public final class Deadlines {
    private static final Duration FOR_ANSWERING = Duration.ofSeconds(2);

    private Deadlines() {}

    /** How long a tool may still wait. A short deadline is shared between waiting and answering. */
    public static Duration usable(ToolContext context) {
        Duration left = context.timeLeft();
        return Collections.max(List.of(left.minus(FOR_ANSWERING), left.dividedBy(2), Duration.ZERO));
    }
}
