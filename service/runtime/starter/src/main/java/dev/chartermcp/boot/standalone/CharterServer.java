package dev.chartermcp.boot.standalone;

import static java.util.Objects.requireNonNull;

import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;

/** A running server. Closing it lets the calls in flight finish. */
public final class CharterServer implements AutoCloseable {
    private final ConfigurableApplicationContext context;

    CharterServer(ConfigurableApplicationContext context) {
        this.context = context;
    }

    public int port() {
        return requireNonNull(((WebServerApplicationContext) context).getWebServer())
                .getPort();
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    @Override
    public void close() {
        context.close();
    }
}
