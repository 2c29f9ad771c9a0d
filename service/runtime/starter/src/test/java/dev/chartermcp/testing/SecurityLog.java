package dev.chartermcp.testing;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.chartermcp.core.observe.EventLog;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/** Collects the fields of security events with one message, until it is closed. */
public final class SecurityLog extends AppenderBase<ILoggingEvent> implements AutoCloseable {
    private final Logger logger = (Logger) LoggerFactory.getLogger(EventLog.SECURITY);
    private final List<Map<String, String>> events = new CopyOnWriteArrayList<>();
    private final String message;

    public SecurityLog(String message) {
        this.message = message;
        start();
        logger.addAppender(this);
    }

    public List<Map<String, String>> events() {
        return List.copyOf(events);
    }

    @Override
    protected void append(ILoggingEvent event) {
        if (event.getMessage().equals(message)) {
            events.add(event.getKeyValuePairs().stream()
                    .collect(Collectors.toMap(pair -> pair.key, pair -> String.valueOf(pair.value))));
        }
    }

    @Override
    public void close() {
        logger.detachAppender(this);
    }
}
