package com.example.library;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** An ordinary bean, with a property from application.yaml. */
@Component
public class Greeter {
    private final String salutation;

    public Greeter(@Value("${greeting.salutation}") String salutation) {
        this.salutation = salutation;
    }

    public String greet(String name) {
        return salutation + ", " + name + "!";
    }
}
