package dev.chartermcp.boot.standalone;

import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.settings.StdioSettings;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;

/** Runs a server as a process's whole job, until a signal or the end of stdio's input. */
public final class Serving {
    private Serving() {}

    /** {@code shutdown} closes the server and whatever was started with it. */
    public static void run(Settings settings, CharterServer server, Runnable shutdown)
            throws IOException, InterruptedException {
        CountDownLatch stopped = onShutdown(shutdown);
        StdioSettings stdio = settings.stdio();
        if (stdio != null) {
            System.err.printf(
                    "Charter serves %s over stdio (%s).%n",
                    stdio.catalogue().contract().title(), stdio.catalogue().summary());
            server.bean(StdioSession.class).serve(stdio, System.in, new FileOutputStream(FileDescriptor.out));
        } else {
            System.out.println(StartupMessage.of(settings, server));
            stopped.await();
        }
    }

    /** Runs {@code shutdown} when the process is told to end. The latch opens once it and the logs are done. */
    public static CountDownLatch onShutdown(Runnable shutdown) {
        var stopped = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            shutdown.run();
            Logging.stop();
            stopped.countDown();
        }));
        return stopped;
    }
}
