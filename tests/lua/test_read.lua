-- lob.read, on files as people save them.
local check = require "check"
local lob = require "lob"

local near = check.near

local function read(text, options)
  local file = os.tmpname()
  assert(io.open(file, "wb")):write(text):close()
  local ok, result = pcall(lob.read, file, options)
  os.remove(file)
  return ok and result or nil, result
end

local function utf16(text, order)
  return string.pack(order, 0xFEFF) .. text:gsub(".", function(c) return string.pack(order, c:byte()) end)
end

return {
  ["every way of saving the same numbers reads the same"] = function()
    local plain = "t,x,y\n0,0,1.5\n0.1,0.25,-1.25\n"
    for i, text in ipairs {
      plain,
      "\239\187\191" .. plain:gsub("\n", "\r\n"),
      utf16(plain:gsub(",", "\t"), "<I2"),
      utf16(plain, ">I2"),
      "ball\nt\tx\ty\tvx\n0,000E0\t0,000E0\t1,500E0\t\n1,000E-1\t2,500E-1\t-1,250E0\t3,0\n",
      '"VideoAnalysis: Time (s)","VideoAnalysis: X (m)","VideoAnalysis: Y (m)","VideoAnalysis: X Velocity (m/s)"\n0,0,1.5,9\n0.1,0.25,-1.25,9',
      "Lab 3, 2026\n\ny (cm);x [mm];t / ms\n150;0;0\n;;\n−125;250;100\n",
      'time,x,height\ns,m,m\n"0,0","0","1,5"\n0.05,,\n"0,1","0,25","-1,25"\n',
      "  0 0 1.5\n  0.1   0.25 -1.25\n",
      "# t (s)  x (m)  y (m)\r0 0 1,5\r0,1 0,25 -1,25\r",
      "t,x,y\n0.1,0.25,-1.25\n0,0,1.5\n",
    } do
      local data, problem = read(text)
      assert(data, ("form %d: %s"):format(i, problem))
      near(lob.vec(data.t[2], data.x[2], data.y[2]), { 0.1, 0.25, -1.25 })
      assert(#data.t == 2 and data.y[1] == 1.5)
    end
  end,
  ["what can't be read for certain is refused, by its line"] = function()
    for text, words in pairs {
      ["t,x,y\n0,0,0,1,1,5\n0,1,0,2,1,4\n"] = "line 2: there are 6 cells",
      ["t;y\n0;1\n1,000;2\n2,000;3\n"] = "line 3",
      ["t;y\n0.5;1.5\n0.6;1,25\n"] = "line 3",
      ["t,y\n0,1\n0.2,2\n0.1,3\n0.3,4\n"] = "line 4: t is 0.1 after 0.2",
      ["t,y (px)\n0,1\n1,2\n"] = '"px"',
      ["t,y\n0,1\n1,two\n"] = 'line 3: y is "two"',
      ["t,x,y,x,y\n0,1,1,2,2\n1,1,1,2,2\n"] = "two columns",
      ["a,b,c\n0,1,1\n0.5,1,2\n"] = "line 1",
      ["t x y\n0 1 1\n0.5 2\n"] = "line 3",
      ["PK\3\4"] = "CSV",
      [""] = "empty",
    } do
      local data, problem = read(text)
      assert(not data, text)
      check.contains(problem, words)
    end
  end,
  ["the headings of lab programs are understood"] = function()
    for i, text in ipairs {
      '"Latest: Time (s)","Latest: Position (m)","Latest: Velocity (m/s)"\n0,1.5,9\n0.1,-1.25,9\n',
      "Vernier Format 2\nDrop.cmbl 5/9/2026 10:00:00 .\nRun 1\nTime\tPosition\tVelocity\nt\tx\tv\ns\tcm\tcm/s\n\n0\t150\t9\n0.1\t-125\t9\n",
      '"Time (s) Run #1","y-Position, Object #1 (m) Run #1","y-Velocity, Object #1 (m/s) Run #1"\n0,1.5,9\n0.1,-1.25,9\n',
      "Time (s),Y Velocity (m/s),Y Ball (m)\n0,9,1.5\n0.1,9,-1.25\n",
      '"time\n(s)","height\n(cm)",note\n0,150,"let go,\nlate"\n0.1,-125,5" off\n',
      "arc,t (s),x (m),y (m),z (m)\nball,0,0,1.5,0\nball,0.1,1,-1.25,0\n",
      "Zeit (\181s);H\246he (m)\n0;1,5\n100000;\1501,25\n",
      "t,y,y error,z\n0,1.5,1,\n0.1,-1.25,1,\n",
      (("t,y\n0,1.5\n0.1,-1.25\n"):gsub(".", "%0\0")),
    } do
      local data, problem = read(text)
      assert(data, ("form %d: %s"):format(i, problem))
      near(lob.vec(#data.t, data.t[2], data.y[2]), { 2, 0.1, -1.25 })
    end
  end,
  ["options say what a file does not"] = function()
    for _, case in ipairs {
      { "frame,x,y\n0,0,0\n3,1,2\n", { fps = 30 }, "fps = N" },
      { "t,x (px),y (px)\n0,0,0\n0.1,50,-100\n", { scale = 0.02, flip_y = true }, "scale = M" },
      { "t,x,z\n0,0,0\n0.1,1,2\n", { up = "z" }, 'up = "z"' },
      { "a,b,c (cm),d\n0,0,0,0\n7,0.1,200,1\n", { columns = { t = 2, x = "d", y = "c" } }, "no column is called t" },
      { "0.5,0,0,0\n0.5,2,1,0.1\n", { columns = "t=4,x=3,y=2" }, "columns (as in" },
      { ",A,,B,\nt,x,y,x,y\n0,0,0,0,0\n0.1,5,5,1,2\n0.2,6,6,,\n", { track = "B" }, '"A", "B"' },
      { "mass A,,,mass B\nt,x,y,t,x,y\n0,0,0,0,0,0\n0.3,5,5,0.1,1,2\n", { track = 2 }, '"mass A", "mass B"' },
      {
        "Run 1: t,Run 1: x,Run 1: y,Run 2: t,Run 2: x,Run 2: y\n0,0,0,0,0,0\n1,5,5,0.1,1,2\n",
        { track = "run 2" },
        '"Run 1"',
      },
      { "Run 1\nt,x,y\n0,0,0\n1,5,5\n\nRun 2\nt,x,y\n0,0,0\n0.1,1,2\n", { track = "Run 2" }, '"Run 1", "Run 2"' },
      { "Ball,,,Ball\nt,x,y,t,x,y\n0,0,0,0,0,0\n0.3,5,5,0.1,1,2\n", { track = 2 }, '"Ball", "Ball 2"' },
      {
        'R1,R1,R1,R2,R2,R2\nt,"x, A","y, A",t,"x, A","y, A"\n0,0,0,0,0,0\n0.3,5,5,0.1,1,2\n',
        { track = "R2" },
        '"R1 A", "R2 A"',
      },
      { "t,x,vert\n0,0,0\n0.1,1,2\n", { columns = "y=3" }, "no column is called y" },
      { "t,frame,pixelx,pixely\n0,0,0,0\n0.1,3,10,20\n", { scale = 0.1 }, "scale = M" },
      { "id,t,x,y\n7,0,0,0\n8,0,0,0\n7,0.1,5,5\n8,0.1,1,2\n", { track = "8" }, '"7", "8"' },
      { "arc,t,x,y\nball,0,0,0\nball,1,5,5\nball,0,0,0\nball,0.1,1,2\n", { track = "ball 2" }, '"ball", "ball 2"' },
    } do
      local data, problem = read(case[1], case[2])
      assert(data, problem)
      near(lob.vec(data.t[#data.t], data.x[2], data.y[2]), { 0.1, 1, 2 })
      data, problem = read(case[1])
      assert(not data, case[1])
      check.contains(problem, case[3])
    end
  end,
  ["z up keeps the axes right-handed, and a column with no heading is noted"] = function()
    local data = assert(read("t,x,y,z,\n0,0,0,0,9\n1,1,2,3,9\n", { up = "z" }))
    near(lob.vec(data.x[2], data.y[2], data.z[2]), { 1, 3, -2 })
    check.contains(data.notes[1], "column 5")
    check.contains(assert(read "t,Range (m),y\n0,0,0\n1,1,2\n").notes[1], '"Range (m)" is x')
    check.contains(assert(read "t,x,y (cm)\n0,0,0\n1,1,2\n").notes[1], "x has no unit")
  end,
}
