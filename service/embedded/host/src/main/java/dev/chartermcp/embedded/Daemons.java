package dev.chartermcp.embedded;

import java.util.concurrent.ThreadFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Threads that do not keep the process alive. */
public final class Daemons {
    private Daemons() {}

    public static ThreadFactory named(String prefix) {
        var factory = new CustomizableThreadFactory(prefix);
        factory.setDaemon(true);
        return factory;
    }
}
