return { check = require("helper") }
