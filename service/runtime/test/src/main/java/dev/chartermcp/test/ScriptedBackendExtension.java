package dev.chartermcp.test;

import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.springframework.test.context.junit.jupiter.SpringExtension;

/** Gives each test a backend that has forgotten the last, and fails a test that left a request unscripted. */
final class ScriptedBackendExtension implements BeforeEachCallback, AfterEachCallback {
    @Override
    public void beforeEach(ExtensionContext test) {
        backendOf(test).reset();
    }

    @Override
    public void afterEach(ExtensionContext test) {
        backendOf(test).failOnUnscripted();
    }

    private static ScriptedBackend backendOf(ExtensionContext test) {
        return SpringExtension.getApplicationContext(test).getBean(ScriptedBackend.class);
    }
}
