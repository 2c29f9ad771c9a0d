package dev.chartermcp.catalogues.ignitionrag;

import java.lang.reflect.Proxy;
import java.util.Map;

/** For tests in virtual time, which no socket can take part in. */
public final class Stubs {

    private Stubs() {}

    /** Each method gives what {@code results} has under its name. */
    public static <T> T of(Class<T> type, Map<String, Object> results) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) -> results.get(method.getName())));
    }
}
