package dev.chartermcp.core.backend;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.spi.CharterOperation;
import dev.chartermcp.spi.NotOfferedException;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Implements the generated client interfaces, each instance for one sender. */
final class BackendClients {
    private static final Object[] NO_ARGUMENTS = {};

    private final Backend backend;
    private final Catalogue catalogue;
    private final Map<Method, ClientMethod> methods = new ConcurrentHashMap<>();

    BackendClients(Backend backend, Catalogue catalogue) {
        this.backend = backend;
        this.catalogue = catalogue;
    }

    <T> T of(Class<T> type, Sender sender) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, given) -> {
            Object[] arguments = requireNonNullElse(given, NO_ARGUMENTS);
            if (method.getDeclaringClass() == Object.class) {
                return switch (method.getName()) {
                    case "equals" -> self == arguments[0];
                    case "hashCode" -> System.identityHashCode(self);
                    default -> type.getName();
                };
            }
            if (method.isDefault()) {
                return InvocationHandler.invokeDefault(self, method, arguments);
            }
            try {
                return methods.computeIfAbsent(method, this::prepare).call(arguments, sender);
            } catch (NotOfferedException lacking) {
                return method.getReturnType() == Flux.class ? Flux.error(lacking) : Mono.error(lacking);
            }
        }));
    }

    private ClientMethod prepare(Method method) {
        CharterOperation named = method.getAnnotation(CharterOperation.class);
        Operation operation = Optional.ofNullable(named)
                .flatMap(one -> catalogue.backend().findOperation(one.value()))
                .orElseThrow(() -> named != null && !catalogue.apis().isEmpty()
                        ? new NotOfferedException(catalogue.apis().get(0).name(), named.value())
                        : new IllegalArgumentException(
                                "%s.%s is no operation of the backend of %s. Use a client that was generated from its contracts."
                                        .formatted(
                                                method.getDeclaringClass().getName(),
                                                method.getName(),
                                                catalogue.name())));
        return new ClientMethod(backend, method, operation, SafeReads.of(operation, catalogue));
    }
}
