package dev.chartermcp.serve;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** SIGHUP, by which an operator asks a server to read its files again. */
final class HangUpSignal {
    private HangUpSignal() {}

    /**
     * Runs {@code action} in place of ending the process, and says whether the system has the signal. The JDK's only API
     * for this is called by reflection, since naming it draws a warning that cannot be suppressed.
     */
    static boolean handle(Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            MethodHandle run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(action);
            Object earlier = signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance("HUP"),
                            MethodHandleProxies.asInterfaceInstance(
                                    handler, MethodHandles.dropArguments(run, 0, signal)));
            // Under nohup the JVM leaves it ignored.
            return !handler.getField("SIG_IGN").get(null).equals(earlier);
        } catch (ReflectiveOperationException noSuchSignal) {
            return false;
        }
    }
}
