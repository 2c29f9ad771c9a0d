package dev.chartermcp.embedded.host;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.common.Variables;
import dev.chartermcp.common.net.UnreadBodies;
import dev.chartermcp.embedded.EmbeddedBackend;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.ReactorHttpHandlerAdapter;
import org.springframework.web.server.adapter.WebHttpHandlerBuilder;
import reactor.core.publisher.Mono;
import reactor.netty.ChannelBindException;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

/**
 * A backend that this process owns. Its port opens first and requests wait there for the context, so that a takeover
 * delays calls instead of failing them.
 */
public final class RunningBackend implements BackendHandle {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int MAX_REQUEST_LINE = 64 * 1024;

    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
    private final CompletableFuture<HttpHandler> handler = new CompletableFuture<>();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Ownership ownership;
    private final ServiceCredentials credentials;
    private final DisposableServer server;
    private final URI url;

    /** Takes over {@code ownership}, which must be held. */
    RunningBackend(Ownership ownership, ServiceCredentials credentials, int port) {
        this.ownership = ownership;
        this.credentials = credentials;
        try {
            server = UnreadBodies.on(HttpServer.create())
                    .host(LOOPBACK)
                    .port(port)
                    .httpRequestDecoder(decoder -> decoder.maxInitialLineLength(MAX_REQUEST_LINE))
                    .handle(new ReactorHttpHandlerAdapter((request, response) -> Mono.fromFuture(handler, true)
                            .flatMap(ready -> ready.handle(request, new StreamsOnEventLoop(response)))))
                    .bindNow();
        } catch (ChannelBindException taken) {
            ownership.unlock();
            throw new InvalidSettingsException(List.of("Port " + port + " is in use or not permitted."));
        }
        url = URI.create("http://" + LOOPBACK + ":" + server.port());
    }

    void start(EmbeddedBackend backend, Variables variables, Class<?>... extraComponents) {
        try {
            ownership.publish(url);
            context.setClassLoader(backend.getClass().getClassLoader());
            context.getBeanFactory().registerSingleton("backend", backend);
            context.registerBean("settings", Variables.class, () -> variables);
            context.registerBean(ServiceCredentials.class, () -> credentials);
            context.register(HostConfiguration.class);
            List.of(extraComponents).forEach(context::register);
            context.scan(backend.getClass().getPackageName());
            context.refresh();
            variables.check();
            handler.complete(WebHttpHandlerBuilder.applicationContext(context).build());
        } catch (RuntimeException e) {
            handler.completeExceptionally(e);
            close();
            // Spring wraps what a constructor throws; the operator should see the plain sentence.
            throw requireNonNullElse(ExceptionUtils.throwableOfType(e, InvalidSettingsException.class), e);
        }
    }

    @Override
    public URI url() {
        return url;
    }

    @Override
    public String secret() {
        return credentials.secrets().get(0);
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            server.disposeNow();
            context.close();
            ownership.unlock();
        }
    }
}
