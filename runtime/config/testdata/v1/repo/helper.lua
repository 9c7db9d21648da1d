return function()
  output.allow()
end
