package dev.chartermcp.core.backend;

import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

/** Implements the generated client interfaces, each instance for one sender. */
final class BackendClients {
    private final HttpServiceProxyFactory factory;
    private final Map<Class<?>, Object> shared = new ConcurrentHashMap<>();

    BackendClients(ClientAdapter adapter) {
        factory = HttpServiceProxyFactory.builderFor(adapter).build();
    }

    /** Spring's proxy is costly to build, so it is shared, and a cheap one hands the sender to each of its calls. */
    <T> T of(Class<T> type, Sender sender) {
        Object client = shared.computeIfAbsent(type, factory::createClient);
        Context context = Context.of(Sender.class, sender);
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, args) -> {
            Object result = method.invoke(client, args);
            if (result instanceof Mono<?> mono) {
                return mono.contextWrite(context);
            }
            return result instanceof Flux<?> flux ? flux.contextWrite(context) : result;
        }));
    }
}
