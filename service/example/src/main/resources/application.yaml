greeting:
  salutation: Hello
